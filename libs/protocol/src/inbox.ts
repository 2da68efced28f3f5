import { faultSchema } from '@cairn/engine';
import * as z from 'zod';

const count = z.int().nonnegative();

/** The referee publishes its acknowledgement of the message under this id. */
const correlationId = z.string().optional();

const answerSchema = z.object({
  seat: count,
  turn: count,
  action: z.unknown(),
  fault: faultSchema.optional(),
  memory: z.unknown().optional(),
  /** The player process, if one answered. */
  worker: z.string().optional(),
  /** Whether that process listens for asks that are sent straight to it. */
  takesAsks: z.boolean().optional(),
  correlationId,
});
/** A seat's move, sent to the referee. */
export type Answer = z.infer<typeof answerSchema>;

const commandSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal(['open', 'close']), phase: count, correlationId }),
  z.object({ kind: z.literal('finish'), correlationId }),
  z.object({ kind: z.literal('join'), name: z.string(), ticketHash: z.string(), correlationId }),
  z.object({ kind: z.literal('leave'), seat: count, reason: z.string().optional(), correlationId }),
]);
/** Asks the referee to add a notice to the log. It is safe to send twice: the duplicate is refused. */
export type Command = z.infer<typeof commandSchema>;

export const inboxMessageSchema = z.union([answerSchema, commandSchema]);
/** What a phased match's inbox holds. */
export type InboxMessage = Answer | Command;

/** By correlation id: null if the referee accepted the message, or else why it refused it. */
export type Acknowledgements = Record<string, { rule: string; reason: string } | null>;

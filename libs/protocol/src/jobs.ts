import { faultSchema, matchIdSchema } from '@cairn/engine';
import * as z from 'zod';

const word = z.uint32();
const count = z.int().nonnegative();

/**
 * A job's data. In the `stints` queue it says "play this seat for a short while", and or with a turn "make this
 * move for a person who cannot or has not"; in the `asks` queue, "answer for this seat at this turn". It holds no secret, so any dashboard may show it.
 */
export const jobSchema = z.object({ matchId: matchIdSchema, seat: count, turn: count.optional() });
export type Job = z.infer<typeof jobSchema>;

/** What the referee asks of a built-in strategy in a phased game. It stands until the seat's move is in the log. */
export const askSchema = z.object({
  seat: count,
  turn: count,
  view: z.record(z.string(), z.unknown()),
});
export type Ask = z.infer<typeof askSchema>;

/** The deadline that stands in a phased match, in the match's time. */
export const clockSchema = z.object({
  /** As it was first set. */
  dueAtMs: count,
  /** The same, unless it has been extended. */
  deadlineAtMs: count,
  /** How long it gave, which is what an extension gives again. */
  lengthMs: count,
  /** The Redis process under which it was set. It is dropped once the deadline is extended. */
  redisRunId: z.string().optional(),
});
export type Clock = z.infer<typeof clockSchema>;

/** The referee's verdict on a message is published under this id. */
const correlationId = z.string().optional();

const answerSchema = z.object({
  seat: count,
  turn: count,
  action: z.unknown(),
  fault: faultSchema.optional(),
  memory: z.unknown().optional(),
  /** The player process, if one answered. */
  worker: z.string().optional(),
  correlationId,
});
/** A seat's move, sent to the referee. */
export type Answer = z.infer<typeof answerSchema>;

const commandSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal(['open', 'close']), phase: count, correlationId }),
  z.object({ kind: z.literal('join'), name: z.string(), ticketHash: z.string(), correlationId }),
  z.object({ kind: z.literal('leave'), seat: count, correlationId }),
]);
/** A request for a notice. It is safe to send twice: the second is refused. */
export type Command = z.infer<typeof commandSchema>;

export const inboxMessageSchema = z.union([commandSchema, answerSchema]);
/** What a phased match's inbox holds. */
export type InboxMessage = Answer | Command;

/** By correlationId: null for a message that the referee took, or else why it did not. */
export const acknowledgementsSchema = z.record(
  z.string(),
  z.object({ rule: z.string(), reason: z.string() }).nullable(),
);
export type Acknowledgements = z.infer<typeof acknowledgementsSchema>;

/** How a match is to be played. Player services read it, so it has no seed, and none of the hidden configuration. */
export const matchInfoSchema = z.object({
  game: z.string(),
  gameVersion: z.int(),
  /** By seat. */
  strategies: z.array(z.string()),
  strategyKey: z.tuple([word, word, word, word]),
  paceMs: count,
  /** How long a seat with no built-in strategy has for a move. Without it, there is no limit. */
  moveTimeoutMs: count.optional(),
  /** The referee stops the match at this time of day, or once its log is this long. */
  bounds: z.object({ untilMs: count, length: count }).optional(),
  /** About how much of Redis's memory the match took at its start. */
  bytes: count.optional(),
  /** The part of the view that is the same for every seat and turn. */
  fixedView: z.record(z.string(), z.unknown()),
});
export type MatchInfo = z.infer<typeof matchInfoSchema>;

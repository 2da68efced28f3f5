import * as z from 'zod';

export const MAX_SEATS = 10_000;
export const MAX_NAME_LENGTH = 64;
export const MAX_SEED_LENGTH = 200;

/** A header gives this as the strategy of a seat that a person plays through a gateway. */
export const PERSON = 'person';

/** A header gives this as the strategy of a seat that the creator's own bot plays through a gateway. */
export const OWN_BOT = 'bot';

const count = z.int().nonnegative();
const name = z.string().min(1).max(MAX_NAME_LENGTH);

export const viewerSchema = z.union([count, z.literal('spectator')]).describe('Whose view this is');

/** A match's id is safe inside a Redis key, a job id and a path. */
export const matchIdSchema = z.string().regex(/^[a-z0-9][a-z0-9-]{0,63}$/);

/** Everything that is fixed before a match's first move. */
export interface Header {
  matchId: string;
  game: string;
  gameVersion: number;
  /** For a user's game: a hash of the code that the match began with. */
  codeHash?: string;
  seed: string;
  seats: { name: string; strategy: string }[];
  config: unknown;
  /** How long users' bots had for a move, if any played. */
  moveTimeoutMs?: number;
}

export const headerSchema = z.object({
  matchId: matchIdSchema,
  game: z.string(),
  gameVersion: count,
  codeHash: z.string().max(64).optional(),
  seed: z.string().max(MAX_SEED_LENGTH),
  seats: z.array(z.object({ name, strategy: z.string() })).max(MAX_SEATS),
  config: z.unknown(),
  moveTimeoutMs: count.optional(),
}) satisfies z.ZodType<Header>;

/** How a seat can fail to choose. */
export type Fault = 'timeout' | 'crash' | 'illegal';

export const faultSchema = z.enum(['timeout', 'crash', 'illegal']) satisfies z.ZodType<Fault>;

/** What a seat does, and when. */
export interface Move<Action = unknown> {
  seat: number;
  action: Action;
  /** The time since the match began. */
  atMs: number;
  /** Present if the seat failed to choose, so that this is the game's default action. */
  fault?: Fault;
}

const actSchema = z.object({
  kind: z.literal('act'),
  atMs: count,
  seat: count,
  /** How many turns this seat had played or missed before. */
  turn: count,
  action: z.unknown(),
  chance: z.array(z.number()).optional(),
  fault: faultSchema.optional(),
});
/** A committed move. */
export type Act = z.infer<typeof actSchema>;

export const noticeSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal(['deadline', 'open', 'close', 'finish']), atMs: count }),
  z.object({ kind: z.literal('join'), atMs: count, name }),
  z.object({ kind: z.literal('leave'), atMs: count, seat: count, reason: z.string().optional() }),
]) satisfies z.ZodType<Notice>;

/**
 * A log entry that is no seat's move: time runs out, the host opens or closes a round, or somebody
 * joins or leaves. With `finish`, the host ends a class early, and the rules then give its result.
 */
export type Notice =
  | { kind: 'deadline' | 'open' | 'close' | 'finish'; atMs: number }
  | { kind: 'join'; atMs: number; name: string }
  /** A seat that was removed has a `reason`, which its player is told. */
  | { kind: 'leave'; atMs: number; seat: number; reason?: string };

export const endSchema = z.object({
  kind: z.literal('end'),
  status: z.enum(['won', 'draw', 'ended', 'limit', 'abandoned', 'stopped', 'failed']),
  winners: z.array(count),
  turns: count,
  reason: z.string().optional(),
}) satisfies z.ZodType<End>;

export type Status = 'won' | 'draw' | 'ended' | 'limit' | 'abandoned' | 'stopped' | 'failed';

/** The last entry of a log, which is the match's result. */
export interface End {
  kind: 'end';
  status: Status;
  /** Seats. */
  winners: number[];
  turns: number;
  /** Why the match failed, or could not be played to its end. */
  reason?: string;
}

export const entrySchema = z.discriminatedUnion('kind', [actSchema, noticeSchema, endSchema]);
export type Entry = Act | Notice | End;

/** The names of seats that nobody named. */
export function defaultNames(seats: number): string[] {
  return Array.from({ length: seats }, (_, seat) => `player${seat + 1}`);
}

/** The first thing that a schema found wrong, in one line. For a union, it is about the form that came closest. */
export function firstIssue({ issues: [issue] }: Pick<z.ZodError, 'issues'>): string {
  const forms = issue?.code === 'invalid_union' ? issue.errors : [];
  const [issues] = forms.toSorted((one, other) => one.length - other.length);
  const fault = issues ? firstIssue({ issues }) : issue?.message;
  return [issue?.path.join('.'), fault].filter(Boolean).join(': ');
}

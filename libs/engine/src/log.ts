import * as z from 'zod';

export const MAX_SEATS = 10_000;
export const MAX_NAME_LENGTH = 64;
export const MAX_SEED_LENGTH = 200;

/** In place of a strategy: the seat's moves come from outside, through a gateway. */
export const PERSON = 'person';

/** The same for a seat that the match's creator has a bot of their own play. */
export const OWN_BOT = 'bot';

const count = z.int().nonnegative();
const name = z.string().min(1).max(MAX_NAME_LENGTH);

export const viewerSchema = z.union([count, z.literal('spectator')]).describe('Whose view this is');

/** Safe inside a Redis key, a job id and a path. */
export const matchIdSchema = z.string().regex(/^[a-z0-9][a-z0-9-]{0,63}$/);

/** Everything that is fixed before a match's first move. */
export const headerSchema = z.object({
  matchId: matchIdSchema,
  game: z.string(),
  gameVersion: count,
  seed: z.string().max(MAX_SEED_LENGTH),
  seats: z.array(z.object({ name, strategy: z.string() })).max(MAX_SEATS),
  config: z.unknown(),
  /** How long users' bots had for a move, where there were any. */
  moveTimeoutMs: count.optional(),
});
export type Header = z.infer<typeof headerSchema>;

export const faultSchema = z.enum(['timeout', 'crash', 'illegal']);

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
  z.object({ kind: z.literal(['deadline', 'open', 'close']), atMs: count }),
  z.object({ kind: z.literal('join'), atMs: count, name }),
  z.object({ kind: z.literal('leave'), atMs: count, seat: count }),
]);
/** An entry that is no seat's move: time runs out, the host opens or closes a round, or somebody comes or goes. */
export type Notice = z.infer<typeof noticeSchema>;

export const endSchema = z.object({
  kind: z.literal('end'),
  status: z.enum(['won', 'draw', 'ended', 'limit', 'abandoned', 'stopped', 'failed']),
  winners: z.array(count),
  turns: count,
  /** Why a match failed, or could not be played to its end. */
  reason: z.string().optional(),
});
/** A log's last entry: the match's one result. */
export type End = z.infer<typeof endSchema>;

export const entrySchema = z.discriminatedUnion('kind', [actSchema, noticeSchema, endSchema]);
export type Entry = Act | Notice | End;

/** The names of seats that nobody named. */
export function defaultNames(seats: number): string[] {
  return Array.from({ length: seats }, (_, seat) => `player${seat + 1}`);
}

/** The first thing that a schema found wrong, in one line. Where it allows several forms, that is of the nearest. */
export function firstIssue({ issues: [issue] }: Pick<z.ZodError, 'issues'>): string {
  const forms = issue?.code === 'invalid_union' ? issue.errors : [];
  const [issues] = forms.toSorted((one, other) => one.length - other.length);
  const fault = issues ? firstIssue({ issues }) : issue?.message;
  return [issue?.path.join('.'), fault].filter(Boolean).join(': ');
}

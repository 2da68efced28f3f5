import * as z from 'zod';

export const MAX_SEATS = 10_000;
export const MAX_NAME_LENGTH = 64;
export const MAX_SEED_LENGTH = 200;

const count = z.int().nonnegative();

/** Safe inside a Redis key, a job id and a path. */
export const matchIdSchema = z.string().regex(/^[a-z0-9][a-z0-9-]{0,63}$/);

/** Everything that is fixed before a match's first move. */
export const headerSchema = z.object({
  matchId: matchIdSchema,
  game: z.string(),
  gameVersion: count,
  seed: z.string().max(MAX_SEED_LENGTH),
  seats: z
    .array(z.object({ name: z.string().min(1).max(MAX_NAME_LENGTH), strategy: z.string() }))
    .min(1)
    .max(MAX_SEATS),
  config: z.unknown(),
});
export type Header = z.infer<typeof headerSchema>;

const actSchema = z.object({
  kind: z.literal('act'),
  atMs: count,
  seat: count,
  /** How many moves this seat had made before. */
  turn: count,
  action: z.unknown(),
  chance: z.array(z.number()).optional(),
  fault: z.enum(['timeout', 'crash', 'illegal']).optional(),
});
/** A committed move. */
export type Act = z.infer<typeof actSchema>;

const endSchema = z.object({
  kind: z.literal('end'),
  status: z.enum(['won', 'draw', 'ended', 'limit', 'abandoned', 'stopped', 'failed']),
  winners: z.array(count),
  turns: count,
  /** Why a match failed, or could not be played to its end. */
  reason: z.string().optional(),
});
/** A log's last entry: the match's one result. */
export type End = z.infer<typeof endSchema>;

export const entrySchema = z.discriminatedUnion('kind', [actSchema, endSchema]);
export type Entry = Act | End;

/** The names of seats that nobody named. */
export function defaultNames(seats: number): string[] {
  return Array.from({ length: seats }, (_, seat) => `player${seat + 1}`);
}

/** The first thing that a schema found wrong, in one line. */
export function firstIssue({ issues: [issue] }: z.ZodError): string {
  return [issue?.path.join('.'), issue?.message].filter(Boolean).join(': ');
}

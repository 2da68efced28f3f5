import type { Append, Game } from './game';
import type { Match, Step } from './match';

/** The names of the files that a game writes beside its record. */
export function fileNames({ report }: Game, seatNames: readonly string[]): string[] {
  return report.files?.names(seatNames) ?? [];
}

/** Adds what one step of a match puts into its game's files. */
export function writeStep(
  { report }: Game,
  match: Match,
  { entry, events }: Step,
  append: Append,
): void {
  for (const event of events) report.files?.writeEvent?.(event, match.names, append);
  if (entry.kind === 'end') report.files?.writeEnd(match.finished(entry), append);
}

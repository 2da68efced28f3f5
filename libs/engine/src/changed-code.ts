import { BreachError, GameError } from './errors';
import type { Game } from './game';
import type { Header } from './log';

/** The rule of a breach that an edit of the game has caused. Its message reveals nothing about the match. */
export const GAME_CHANGED = 'GAME_CHANGED';

/** Whether a user's game has been edited since a match of it began. */
export function hasCodeChanged({ codeHash }: Game, header: Pick<Header, 'codeHash'>): boolean {
  return !!codeHash && !!header.codeHash && codeHash !== header.codeHash;
}

/** Takes an error from replaying a match. If the game has been edited, it returns one that names that as the cause. */
export function blameChangedCode(game: Game, header: Header, cause: unknown): unknown {
  const isDifference =
    cause instanceof GameError || (cause instanceof BreachError && cause.rule !== 'MATCH_FAILED');
  if (!isDifference || !hasCodeChanged(game, header)) return cause;
  const reason = `the code of ${game.name} has changed since this match began, but its version is still ${game.version}, and the match now replays differently; keep the old file, and give the new one a higher version`;
  return new BreachError(GAME_CHANGED, reason, { cause });
}

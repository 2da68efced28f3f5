// A user's rules may not be pure, and their code may be edited in the middle of a match. The referee
// therefore stores a hash of the state with each write, and every process that replays the log compares it.
import { blameChangedCode, GameError, grouped, whyNotJson, type Match } from '@cairn/engine';
import { MAX_JSON_LENGTH } from '@cairn/loader';
import type { Checkpoint } from '@cairn/protocol';
import { createHash } from 'node:crypto';

/** The `part` of a `GameError` about the state that the last move left. */
export const STATE = 'the state';

/** Returns undefined for a shipped game. Throws a `GameError` if the state is not JSON, or is too large. */
export function checkpointOf({ game, state, length }: Match): Checkpoint | undefined {
  if (!game.codeHash) return undefined;
  const problem = whyNotJson(state, 'state');
  if (problem) throw new GameError(game.name, STATE, problem);
  const json = JSON.stringify(state) ?? '';
  if (json.length > MAX_JSON_LENGTH) {
    const tooLarge = `as JSON it is over the limit of ${grouped(MAX_JSON_LENGTH)} characters`;
    throw new GameError(game.name, STATE, tooLarge);
  }
  return { length, hash: createHash('sha256').update(json).digest('base64url').slice(0, 16) };
}

/** Throws if a replay has reached the stored checkpoint with another state. */
export function compareCheckpoint(match: Match, stored: Checkpoint | undefined): void {
  if (stored?.length !== match.length || checkpointOf(match)?.hash === stored.hash) return;
  const problem =
    'the same moves gave another state in another process; rules must not use Math.random, the clock or a variable outside the state, and only apply may change the state';
  const { game, header } = match;
  throw blameChangedCode(game, header, new GameError(game.name, 'the rules', problem));
}

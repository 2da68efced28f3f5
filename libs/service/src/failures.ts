import { BreachError, GAME_CHANGED, GameError, type Game } from '@cairn/engine';
import type { Failure } from '@cairn/protocol';
import { finishMatch, readSummary } from '@cairn/store';
import type { Context } from './service';

const MAX_DETAIL_LENGTH = 10_000;

/** An error that trying again would repeat, because it comes from the game or from the log. */
export type MatchError = GameError | BreachError;

export function isMatchError(error: unknown): error is MatchError {
  return error instanceof GameError || error instanceof BreachError;
}

export interface FailedMatch {
  matchId: string;
  game: Game;
  /** The turn that was being played, counted from 1. The default is the one after the last in the log. */
  turn?: number;
  /** The referee's lease. Without it, a match that the rules have just ended keeps its result. */
  lease?: string;
}

/** Ends a match as `failed`. Everybody sees a reason that has no secrets, and the operator gets the details. */
export async function failMatch(
  { redis, settings, log }: Pick<Context, 'redis' | 'settings' | 'log'>,
  { matchId, game, lease, ...known }: FailedMatch,
  error: MatchError,
): Promise<void> {
  const turn = known.turn ?? ((await readSummary(redis, matchId))?.turns ?? 0) + 1;
  const reason = publicReason(game, error, turn);
  const failure = describeFailure(error, turn);
  const { retainMs } = settings;
  const finish = { status: 'failed' as const, winners: [], reason, failure, lease, retainMs };
  if ((await finishMatch(redis, matchId, finish)) !== 'FINISHED') return;
  // A breach in a shipped game may quote hidden state, and is in the match's record anyway.
  const isLogged = game.codeHash !== undefined || error instanceof GameError;
  log.error(
    { matchId, status: 'failed', failure: isLogged ? failure : undefined },
    'the match failed',
  );
}

/** The details of an error, for the operator. */
export function describeFailure(error: Error, turn: number): Failure {
  return { message: shortened(error.message), stack: shortened(stackOf(error)), turn };
}

/** Says what went wrong without the error's own message, which may reveal hidden state. */
export function publicReason(game: Game, error: MatchError, turn: number): string {
  if (error instanceof BreachError && (!game.codeHash || error.rule === GAME_CHANGED))
    return `${error.rule}: ${error.message}`;
  return `the game ${game.name} has a fault, which showed at turn ${turn}; the server's operator has the details`;
}

/** The stack of the first error in a chain of causes, which is the one that the game's code threw. */
function stackOf(error: Error): string {
  return error.cause instanceof Error ? stackOf(error.cause) : (error.stack ?? '');
}

function shortened(text: string): string {
  return text.slice(0, MAX_DETAIL_LENGTH);
}

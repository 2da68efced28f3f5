import type { End } from './log';
import type { Match } from './match';
import { listNames, noWinner } from './text';

/** A replay keeps this many lines of a match's story. */
export const STORY_LINES = 30;

/** A match's result in words, with the winners by name. */
export interface Ending extends Pick<End, 'status' | 'turns' | 'reason'> {
  winners: string[];
  scores?: number[];
  text: string;
}

/** What a replay shows of a match at one point of its log. */
export interface Frame {
  names: readonly string[];
  /** A spectator's view. */
  view: object;
  /** The overview, with nothing hidden. */
  overview?: object;
  picture?: string;
  end?: Ending;
}

export function frameOf(match: Match): Frame {
  const { game, state, names, end } = match;
  const view = game.view(state, 'spectator');
  const finished = end && match.finished(end);
  return {
    names,
    view,
    overview: game.overview?.(state, true),
    picture: game.picture?.(view),
    end: finished && {
      ...plainEnding(end, names),
      scores: finished.scores?.slice(),
      text: game.text.summary(finished),
    },
  };
}

/** Words a result without calling the game's code, which may be what failed. */
export function plainEnding(end: End, names: readonly string[]): Ending {
  const { status, turns, reason } = end;
  const winners = end.winners.map((seat) => names[seat]!);
  const text = status === 'won' ? `won by ${listNames(winners)}` : noWinner(end);
  return { status, winners, turns, text, reason: status === 'failed' ? reason : undefined };
}

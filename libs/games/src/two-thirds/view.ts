import type { Viewer } from '@cairn/engine';
import type { Event, State, View } from './types';

/** A view never shows another seat's pick in the open round. In a class, it never shows who picked what. */
export function view(state: State, viewer: Viewer): View {
  const { isClass, open, results, playing, points } = state;
  const last = results.at(-1);
  const seated = viewer !== 'spectator';
  return {
    seat: viewer,
    isClass,
    round: results.length + (open ? 1 : 0),
    rounds: state.rounds ?? null,
    open: open !== undefined,
    zeroRule: open?.zeroRule ?? false,
    pick: seated ? (state.picks[viewer] ?? null) : null,
    ownPicks: seated ? results.map(({ picks }) => picks[viewer] ?? null) : [],
    firstRound:
      isClass && seated
        ? 1 + results.filter(({ picks }) => viewer >= picks.length).length
        : undefined,
    autoClose: state.autoClose,
    unscoredRound: state.finished?.unscoredRound,
    tallies: state.tallies,
    table: isClass && seated ? undefined : { playing, points, lastWinners: last?.winners ?? [] },
    lastPicks: isClass ? undefined : last?.picks,
    picked: seated ? undefined : (open?.picked ?? 0),
  };
}

/** In a class, everybody is told how often each number was picked, and a student is told their own pick. At a table, all picks are announced. */
export function announce(event: Event, viewer: Viewer): Event | undefined {
  if (event.type === 'finish') return event;
  if (!('isClass' in event)) return undefined;
  if (!event.isClass) return event;
  if (event.type !== 'round')
    return viewer === 'spectator' || viewer === event.seat ? event : undefined;
  if (viewer === 'spectator') return { type: 'tally', tally: event.tally, winners: event.winners };
  // A latecomer has no entry in a round from before they came.
  return { type: 'tally', tally: event.tally, pick: event.picks[viewer] };
}

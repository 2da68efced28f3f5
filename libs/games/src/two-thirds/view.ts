import type { Viewer } from '@cairn/engine';
import type { Event, State, View } from './types';

/** No view has another's pick in the open round, and none in a class has who picked what. */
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
    tallies: state.tallies,
    table: isClass && seated ? undefined : { playing, points, lastWinners: last?.winners ?? [] },
    lastPicks: isClass ? undefined : last?.picks,
    picked: seated ? undefined : (open?.picked ?? 0),
  };
}

/** A class hears of the counts, and each student of their own pick. Any other table hears of everybody's. */
export function announce(event: Event, viewer: Viewer): Event | undefined {
  if (!('isClass' in event)) return undefined;
  if (!event.isClass) return event;
  if (event.type !== 'round')
    return viewer === 'spectator' || viewer === event.seat ? event : undefined;
  if (viewer === 'spectator') return { type: 'tally', tally: event.tally, winners: event.winners };
  // A latecomer has no entry in a round from before they came.
  return { type: 'tally', tally: event.tally, pick: event.picks[viewer] };
}

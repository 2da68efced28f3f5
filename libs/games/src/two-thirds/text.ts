import {
  counted,
  listNames,
  noWinner,
  wholeNumber,
  type Finished,
  type PartOf,
  type Seat,
} from '@cairn/engine';
import { table } from '@cairn/terminal';
import { stringify } from 'csv-stringify/sync';
import { REMOVED } from './guesses';
import { formatTarget, MAX_PICK, type Tally } from './round';
import { leaders } from './rules';
import type { Event, State, TwoThirds } from './types';

const PICKS_FILE = 'picks.csv';

const listed = (seats: readonly Seat[], names: readonly string[]): string =>
  listNames(seats.map((seat) => names[seat]!));

function tellTally(tally: Tally): string {
  const { average, winningPicks } = tally;
  if (average === null) return 'nobody picked';
  const win = winningPicks.length > 1 ? 'win' : 'wins';
  return `average ${average.toFixed(2)}, target ${formatTarget(tally)}: ${winningPicks.join(' and ')} ${win}`;
}

function tellRound(
  { tally, picks, winners, late, points, isClass }: Event & { type: 'round' },
  names: readonly string[],
): string {
  const [won, missed] = [new Set(winners), new Set(late)];
  function verdict(seat: Seat): string {
    const how = won.has(seat) ? 'won' : missed.has(seat) ? 'late' : isClass ? '' : 'lost';
    return isClass || points[seat]! > 0 ? how : `${how}, and out`;
  }
  const seats = [...picks.keys()].filter((seat) => picks[seat] !== null || missed.has(seat));
  const rows = seats.map((seat) => [
    names[seat]!,
    picks[seat] ?? '-',
    points[seat]!,
    verdict(seat),
  ]);
  const lines = [
    table([['PLAYER', 'PICK', isClass ? 'ROUNDS WON' : 'POINTS', ''], ...rows]),
    tellTally(tally),
  ];
  if (tally.zeroRuleApplied)
    lines.push('the zero rule applied: between two players, 0 loses to any other number');
  if (isClass && winners.length > 0) lines.push(`won by ${listed(winners, names)}`);
  if (!isClass)
    lines.push(
      `still in: ${
        listed(
          seats.filter((seat) => points[seat]! > 0),
          names,
        ) || 'nobody'
      }`,
    );
  return `Round ${tally.round}\n${lines.join('\n').replace(/^/gm, '  ')}`;
}

function tellClass(
  { tally, pick, winners }: Event & { type: 'tally' },
  names: readonly string[],
): string {
  const lines = [`Round ${tally.round}: ${tellTally(tally)}`];
  if (tally.counts.length > 0)
    lines.push(
      `picks: ${tally.counts.map(([number, players]) => (players > 1 ? `${number} (${players} times)` : number)).join(', ')}`,
    );
  if (winners?.length) lines.push(`won by ${listed(winners, names)}`);
  if (pick === null) lines.push('you made no pick');
  else if (pick !== undefined)
    lines.push(
      `you picked ${pick}, and ${tally.winningPicks.includes(pick) ? 'won' : 'did not win'}`,
    );
  return lines.join('\n  ');
}

function summary({ names, state, end }: Finished<State>): string {
  if (state.isClass && end.status === 'abandoned')
    return 'no winner: nobody who is in the class has won a round';
  if (end.status !== 'won' && end.status !== 'draw') return noWinner(end);
  const best = leaders(state);
  const [who, points] = [listed(best, names), state.points[best[0]!]!];
  if (state.isClass)
    return `${who} ${best.length > 1 ? 'share the win' : 'has won'}, with ${points} of ${counted(state.results.length, 'round')}`;
  const how = `with ${counted(points, 'point')} after ${counted(state.results.length, 'round')}`;
  return end.status === 'won' ? `${who} has won, ${how}` : `a draw between ${who}, ${how}`;
}

/** A name that is no longer in its class is marked in a last column, or left out if it never picked. */
function picksCsv({ names, state: { results, playing, isClass } }: Finished<State>): string {
  const present = new Set(playing);
  const rows = names
    .map((name, seat) => ({
      name,
      picks: results.map(({ picks }) => picks[seat] ?? null),
      isGone: isClass && !present.has(seat),
    }))
    .filter(({ picks, isGone }) => !isGone || picks.some((pick) => pick !== null));
  const hasRemovals = rows.some(({ isGone }) => isGone);
  const mark = (cell: string): string[] => (hasRemovals ? [cell] : []);
  return stringify(
    [
      ['name', ...results.map(({ tally }) => `round${tally.round}`), ...mark(REMOVED)],
      ...rows.map(({ name, picks, isGone }) => [name, ...picks, ...mark(isGone ? 'yes' : '')]),
    ],
    // Excel reads a CSV as UTF-8 only if it begins with a byte order mark.
    { bom: true, escape_formulas: true },
  );
}

export const files: PartOf<TwoThirds, 'files'> = {
  names: () => [PICKS_FILE],
  writeEnd: (match, append) => append(PICKS_FILE, picksCsv(match)),
};

export const text: PartOf<TwoThirds, 'text'> = {
  terminal: {
    question: ({ round, zeroRule, isClass }) =>
      `Round ${round}: pick a whole number from 0 to ${MAX_PICK}${zeroRule ? '; with two players, 0 loses to any other' : ''}${isClass ? '; a pick is final' : ''}`,
    progress: ({ open, picked, table }) =>
      open && picked ? `${picked} of ${table?.playing.length} have picked` : undefined,
    readAction: (typed) => ({ pick: wholeNumber(typed, 'a pick', 0, MAX_PICK) }),
  },

  tell(event, names) {
    switch (event.type) {
      case 'join':
        return `${names[event.seat]} has joined`;
      case 'leave':
        return `${names[event.seat]} ${event.isClass ? 'is no longer in the class' : 'has left, and is out'}`;
      case 'finish':
        return `The class ends here${event.unscoredRound ? `, and round ${event.unscoredRound} is not scored` : ''}`;
      case 'pick':
        return undefined;
      case 'round':
        return tellRound(event, names);
      case 'tally':
        return tellClass(event, names);
    }
  },

  isNews: ({ type }) => type === 'round',
  summary,

  json: ({ names, state: { points, roundsWon, results } }) => ({
    players: names.map((name, seat) => ({
      name,
      points: points[seat],
      roundsWon: roundsWon[seat],
    })),
    rounds: results.map(({ tally: { average, target }, picks, winners }) => ({
      average,
      target,
      picks: Object.fromEntries(
        picks.flatMap((pick, seat) => (pick === null ? [] : [[names[seat], pick]])),
      ),
      winners: winners.map((seat) => names[seat]),
    })),
  }),
};

import type { Act, Match } from '@cairn/engine';
import type { Roster } from '@cairn/games';
import { stringify } from 'csv-stringify/sync';
import type { ApiContext } from '../api/context';
import { readResult, settleGroup } from './group-results';
import { groupsOf, type Group } from './groups';

const COLUMNS = [
  'round',
  'group',
  'student',
  'name',
  'seat',
  'actions',
  'default_moves',
  'score',
  'won',
  'status',
  'bots',
  'removed',
  'match',
];

/** Streams a class's CSV file, which has a row for each student in each round. */
export async function* writeGroupsFile(
  context: ApiContext,
  match: Match<Roster>,
): AsyncGenerator<string> {
  // Excel reads a CSV as UTF-8 only if it begins with a byte order mark.
  yield stringify([COLUMNS], { bom: true });
  for (const group of match.state.rounds.flatMap((_, at) => groupsOf(match, at + 1))) {
    yield stringify(await rowsOf(context, match, group), {
      columns: COLUMNS,
      escape_formulas: true,
      cast: { boolean: (value) => (value ? 'yes' : 'no') },
    });
  }
}

/** The moves of a match that is still running are secret, so its rows have no actions and no score. */
async function rowsOf(context: ApiContext, match: Match<Roster>, group: Group): Promise<object[]> {
  const { matchId, round, number, students } = group;
  const { status = 'missing' } = (await settleGroup(context, match, group)) ?? {};
  const acts = students.map((): Act[] => []);
  const result =
    status === 'missing' || status === 'running'
      ? undefined
      : await readResult(context, matchId, (act) => acts[act.seat]?.push(act));
  return students.map((student, seat) => ({
    round,
    group: number,
    student: student + 1,
    name: match.names[student],
    seat,
    ...(result && {
      actions: JSON.stringify(acts[seat]!.map(({ action }) => action)),
      default_moves: acts[seat]!.filter(({ fault }) => fault).length,
      score: result.scores?.[seat],
      won: result.winners.includes(seat),
    }),
    status,
    bots: match.state.config.groupSize - students.length,
    removed: match.left.has(student),
    match: matchId,
  }));
}

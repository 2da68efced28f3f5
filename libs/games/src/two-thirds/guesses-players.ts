import { counted, foldName, InputError, quote } from '@cairn/engine';
import type { Column } from './guesses-columns';
import { parseHeading } from './guesses-headings';
import { numberIn, type Row } from './guesses-rows';
import { MAX_PICK } from './round';

const MAX_LISTED = 100;

type Warn = (message: string) => void;
type Picks = (number | null)[];
/** A player's row, with the name as it was typed. A round with no pick has null, or nothing. */
type Player = Row & { name: string; picks: Picks };

function faultOf(cell: string): string | undefined {
  const digits = (text: string): string => text.replace(/e.*|\D/gi, '').replace(/^0+|0+$/g, '');
  if (cell.startsWith('-') || !(numberIn(cell) <= MAX_PICK))
    return `is not a number from 0 to ${MAX_PICK}`;
  if (/^\+?[1-9]\d*(,\d00|\.000)$/.test(cell))
    return 'could be in thousands; leave out its last zeros';
  return digits(cell) === digits(String(numberIn(cell))) ? undefined : 'has over 15 digits';
}

/** The picks of each row. Bad picks count as late if `warn` is given, and otherwise make one error. */
export function readPicks(path: string, body: Row[], columns: Column[], warn?: Warn): Picks[] {
  const faults: string[] = [];
  let count = 0;
  const picks = body.map(({ line, cells }) =>
    columns.map(({ index, label }) => {
      const cell = cells[index];
      const fault = cell && faultOf(cell);
      if (fault && ++count <= MAX_LISTED)
        faults.push(`${path}:${line}: ${label}: ${quote(cell)} ${fault}`);
      return cell && !fault ? numberIn(cell) : null;
    }),
  );
  if (count > MAX_LISTED)
    faults.push(`${path}: and ${counted(count - MAX_LISTED, 'more cell')} like those`);
  if (count > 0 && !warn)
    throw new InputError([...faults, '--skip-invalid counts such picks as late'].join('\n'));
  for (const fault of faults) warn?.(`${fault}; counted as late`);
  return picks;
}

/** Joins the rows of a file that has one row for each player in each round. */
export function joinRounds(path: string, rows: Player[], { index, label }: Column): Player[] {
  const texts = rows.map(({ cells }) => /^[\p{L}\d ]+(?=([.,]0+)?$)/u.exec(cells[index] ?? ''));
  const numbers = texts.map((text) => parseHeading(text?.[0] ?? '').numbers[0]);
  const rounds = [...new Set(numbers)].sort((one = 0, other = 0) => one - other);
  const players = new Map<string, Player>();
  for (const [at, row] of rows.entries()) {
    const refuse = (cause: string): InputError => new InputError(`${path}:${row.line}: ${cause}`);
    if (!row.name || numbers[at] === undefined)
      throw refuse(`each row needs a name, and the number of its round in ${label}`);
    const player = players.get(foldName(row.name)) ?? { ...row, picks: [] };
    const round = rounds.indexOf(numbers[at]);
    if (round in player.picks)
      throw refuse(`${quote(row.name)} has a second row for round ${numbers[at]}; delete one`);
    player.picks[round] = row.picks[0] ?? null;
    players.set(foldName(row.name), player);
  }
  return [...players.values()];
}

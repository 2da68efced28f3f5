import {
  counted,
  defaultNames,
  InputError,
  MAX_NAME_LENGTH,
  MAX_SEED_LENGTH,
  printable,
  quote,
  strategyNamed,
  wholeNumber,
  type Host,
  type Plan,
} from '@cairn/engine';
import type { Cell } from '../cells';
import { MAX_DECKS, rules, type Colors } from './rules';
import { readSettings, type Key, type Setting } from './settings';
import { strategies as builtIn } from './strategies';

const MAX_FILE_BYTES = 64 * 1024;
const known = { name: rules.name, strategies: new Map(Object.entries(builtIn)) };

type Values = Record<Exclude<Key, 'players'>, Cell[]>;

/** Reads `start.txt`: the decks, the players, and perhaps their strategies and a seed. */
export function readStart(
  path: string,
  host: Pick<Host, 'readText' | 'warn'>,
): Plan<Colors['config'], Colors['action']> {
  const isStrategy = (text: string): boolean => known.strategies.has(text.toLowerCase());
  const values = byKey(
    path,
    readSettings(path, host.readText(path, MAX_FILE_BYTES), isStrategy, host.warn),
  );
  const place = ({ line }: Cell): string => `${path}:${line}`;

  function only(what: string, [first, ...others]: Cell[]): Cell | undefined {
    const other = others.find(({ text }) => text !== first?.text);
    if (other)
      throw new InputError(
        `${place(other)}: ${what} is given twice, as ${quote(first!.text)} and ${quote(other.text)}`,
      );
    return first;
  }
  function number(what: string, given: Cell[], min: number, max: number): number | undefined {
    const [value] = given.map((cell) =>
      wholeNumber(cell.text, `${place(cell)}: ${what}`, min, max),
    );
    return only(what, given) && value;
  }

  const decks = number('the number of decks', values.decks, 1, MAX_DECKS);
  const count = number('the number of players', values.count, rules.seats.min, rules.seats.max);
  if (!decks) throw new InputError(`${path}: it does not give the number of decks`);
  const names =
    values.names.length > 0 ? checkNames(values.names, count, place) : defaultNames(count ?? 0);
  if (names.length === 0)
    throw new InputError(`${path}: it gives neither the number of players nor their names`);

  const strategies = values.strategy.map((cell) => strategyNamed(known, cell.text, place(cell)));
  if (strategies.length > names.length) {
    throw new InputError(
      `${place(values.strategy.at(-1)!)}: there are ${strategies.length} strategies for ${names.length} players`,
    );
  }
  const linesOf = (cells: Cell[]): number[] => [...new Set(cells.map(({ line }) => line))];
  const beside = linesOf(values.strategy).filter((line) => linesOf(values.names).includes(line));
  const skipped = values.names.find(
    ({ line }) => !beside.includes(line) && beside.some((later) => later > line),
  );
  if (skipped)
    throw new InputError(
      `${place(skipped)}: ${quote(skipped.text)} has no strategy, though a later player has`,
    );
  for (const cell of values.names.filter(({ text }) => / (and|&) /.test(text))) {
    host.warn(`${place(cell)}: ${quote(cell.text)} is read as one player; commas separate names`);
  }

  const seed = only('the seed', values.seed);
  if (seed && seed.text.length > MAX_SEED_LENGTH) {
    throw new InputError(`${place(seed)}: a seed may have at most ${MAX_SEED_LENGTH} characters`);
  }
  if (seed && count === undefined && linesOf(values.names).includes(seed.line)) {
    host.warn(`${place(seed)}: ${quote(seed.text)} is read as the seed, not as a name`);
  }
  return {
    config: { decks },
    names,
    strategies: strategies.length > 0 ? strategies : undefined,
    seed: seed?.text,
  };
}

function byKey(path: string, settings: Setting[]): Values {
  const values: Values = { decks: [], count: [], names: [], strategy: [], seed: [] };
  let namedBy: Setting | undefined;
  for (const setting of settings.toSorted((one, other) => one.order - other.order)) {
    const { key, line } = setting;
    const isList = key === 'players' || key === 'names' || key === 'strategy';
    const list = setting.values
      .join()
      .replaceAll('"', '')
      .replace(/^\[(.*)\]$/, '$1');
    const cells = (isList ? list.split(/[,;\t]/) : setting.values)
      .map((text) => ({ text: text.trim().replace(/^"(.*)"$/, '$1'), line }))
      .filter(({ text }) => text !== '');
    // Under `players`, a number is the count and anything else is the names.
    if (key === 'players' && /^[+-]?[\d.]+$/.test(cells[0]?.text ?? ''))
      values.count.push(cells.shift()!);
    const kind = key === 'players' ? 'names' : key;
    if (kind === 'names' && cells.length > 0 && (namedBy ??= setting).key !== key) {
      throw new InputError(
        `${path}:${line}: the players are named here and on line ${namedBy.line}; keep one`,
      );
    }
    values[kind].push(...cells);
  }
  return values;
}

function checkNames(
  cells: Cell[],
  count: number | undefined,
  place: (cell: Cell) => string,
): string[] {
  const seen = new Set<string>();
  for (const cell of cells) {
    const refuse = (cause: string): InputError =>
      new InputError(`${place(cell)}: the name ${quote(cell.text)} ${cause}`);
    if (cell.text.length > MAX_NAME_LENGTH)
      throw refuse(`has more than ${MAX_NAME_LENGTH} characters`);
    if (printable(cell.text) !== cell.text || cell.text.includes('\n'))
      throw refuse('has a control character');
    const folded = cell.text.normalize().toLowerCase();
    if (seen.has(folded)) throw refuse('is repeated');
    seen.add(folded);
  }

  const names = cells.map(({ text }) => text);
  const found = `${place(cells.at(-1)!)}: the file has ${counted(names.length, 'name')}, ${quote(names.join(', '))},`;
  const { min, max } = rules.seats;
  if (count !== undefined && count !== names.length)
    throw new InputError(`${found} but the number of players is ${count}`);
  if (names.length < min || names.length > max) {
    throw new InputError(
      `${found} but Colors is for ${min} to ${max} players, with commas between their names`,
    );
  }
  return names;
}

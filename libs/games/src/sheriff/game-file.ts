import {
  counted,
  defaultNames,
  grouped,
  InputError,
  quote,
  strategyNamed,
  wholeNumber,
  type Host,
  type Plan,
} from '@cairn/engine';
import { cells, type Cell } from '../cells';
import { isCard } from './goods';
import { MAX_CARDS, MAX_ROUNDS, rules, type Sheriff } from './rules';
import { strategies as builtIn, strategyAliases } from './strategies';

const MAX_FILE_BYTES = 1024 * 1024;
const known = { name: rules.name, strategies: new Map(Object.entries(builtIn)), strategyAliases };
const MAX_NAMED_FAULTS = 10;

const LAYOUT = `a game file has this layout:
  1                the number of rounds
  2                the number of players
  basic greedy     a strategy for each player
  20               the number of cards
  7 0 24 7 3 ...   the cards, from the top of the deck`;

const isNumber = (token?: Cell): boolean => /^[+-]?\d+$/.test(token?.text ?? '');

/** Reads a game in the course's format: rounds, players, their strategies, the number of cards, the cards. */
export function readGame(
  path: string,
  host: Pick<Host, 'readText' | 'warn'>,
): Plan<Sheriff['config'], Sheriff['action']> {
  const text = host.readText(path, MAX_FILE_BYTES);
  // No token has a space in it, so quotes only ever come from a spreadsheet.
  const all = [...cells(text.replaceAll('"', ' '))];
  const tokens = withoutTitle(all);
  if (all.length === 0) throw new InputError(`${path}: the file is empty`);
  if (!isNumber(tokens[0]) || !isNumber(tokens[1] ?? tokens[0])) {
    const start = tokens.slice(0, 3).map((token) => token.text);
    throw new InputError(
      `${path}:${tokens[0]!.line}: this file has another layout, since it begins ${quote(start.join(' '))} and not with two whole numbers\n${LAYOUT}`,
    );
  }
  if (tokens !== all) host.warn(`${path}:${all[0]!.line}: read as a title`);

  let read = 0;
  const place = (token: Cell): string => `${path}:${token.line}`;
  function next(what: string): Cell {
    const token = tokens[read++];
    if (!token) throw new InputError(`${place(tokens.at(-1)!)}: the file ends before ${what}`);
    return token;
  }
  function number(what: string, min: number, max: number): number {
    const token = next(what);
    return wholeNumber(token.text, `${place(token)}: ${what}`, min, max);
  }

  const rounds = number('the number of rounds', 1, MAX_ROUNDS);
  const players = number('the number of players', rules.seats.min, rules.seats.max);
  const strategies = Array.from({ length: players }, (_, seat) => {
    const token = next(`the strategy of seat ${seat}`);
    if (!isNumber(token)) return strategyNamed(known, token.text, place(token));
    const named = counted(seat, 'strategy', 'strategies');
    throw new InputError(
      `${place(token)}: ${quote(token.text)} comes after ${named}, but there are ${players} players`,
    );
  });

  const count = number(`the number of cards, after ${players} strategies,`, 0, MAX_CARDS);
  const cards = tokens.slice(read);
  const faults = cards
    .map((token, at) => ({ token, at }))
    .filter(({ token }) => !isNumber(token) || !isCard(Number(token.text)))
    .slice(0, MAX_NAMED_FAULTS)
    .map(
      ({ token, at }) =>
        `${place(token)}: card ${at + 1}, ${quote(token.text)}, is no good; the goods are 0 to 9 and 20 to 24`,
    );
  if (cards.length !== count) {
    const token = tokens[read - 1]!;
    faults.push(
      `${place(token)}: the number of cards is ${quote(token.text)}, but the file has ${grouped(cards.length)}`,
    );
  }
  if (faults.length > 0) throw new InputError(faults.join('\n'));

  const deck = cards.map((token) => Math.abs(Number(token.text)));
  return { config: { rounds, deck }, names: defaultNames(players), strategies };
}

/** Leading lines that start with a word are a title, if the start of a game (two numbers and a word) follows them. */
function withoutTitle(tokens: Cell[]): Cell[] {
  const start = tokens.findIndex(
    (token, at) => token.line !== tokens[at - 1]?.line && isNumber(token),
  );
  const opens = start > 0 && isNumber(tokens[start + 1]) && !isNumber(tokens[start + 2]);
  return opens ? tokens.slice(start) : tokens;
}

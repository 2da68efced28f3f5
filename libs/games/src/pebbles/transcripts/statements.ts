import { BlankLines, type TextFile } from '@cairn/engine';

type Said =
  | { type: 'draw' | 'discard'; weight: number; bag: string }
  | { type: 'deal'; bag: string }
  | { type: 'hand'; hand: number[] }
  | { type: 'win'; winner: number }
  | { type: 'other' };

/** One thing that a line of a player's file says. */
export type Statement = Said & { line: number; text: string };

/** A line about ten pebbles is never longer than this. The limit keeps the patterns below fast on any text. */
const MAX_LINE_LENGTH = 500;

const PLAYER = /player[\s_#]*(\d+)/i;
const WIN = /player[\s_#]*(\d+)[\s:]*(?:has won|won|wins|is the winner)/i;
const STOPPED =
  /\b(no winner|without a winner|nobody|no.?one|stop|interrupt|abort|abandon|cancel|terminat|quit|exit|limit|(ended|finished) (early|by))/i;

/** These verbs divide a line into clauses. A clause runs from one of them to the next. */
const BEFORE_VERB = /(?=discard|drop|draw|drew|dealt|pick|took|take)/i;
const DISCARDS = /^(?:discard|drop)/i;
const DEAL = /\b(?:10|ten)\s+(?:[a-z]+\s+)?pebbles/i;
/** Matches a verb and its weight. Only a few filler words, as in "has drawn a pebble of weight 5", may come between them. */
const WEIGHT =
  /^[a-z]+(?:[\s:=([<]|\b(?:an?|the|up|one|new|pebble|of|with|weigh[a-z]*|value|from|(?:in)?to|black|white|bag [a-z])(?![a-z]))*(-?\d+)/i;
const BAGS = [
  /bag[\s:]*["'[(]?([a-z])(?![a-z])/i,
  /\b([A-Z]) [Bb]ag/,
  /(?:to|from)\s+([a-z])(?![a-z])/i,
];
const NUMBERED_BAG = /(black|white)[\s_-]*bag[\s_#:[(]*(\d+)/i;

const NUMBERS = String.raw`-?\d+(?:[,;\s]+-?\d+)*`;
const BRACKETED = new RegExp(String.raw`[[{]\s*(${NUMBERS})?[,\s]*[\]}]`);
const AFTER_HAND = new RegExp(
  String.raw`(?:hand|holds|holding)(?:[\s:=(]|\b(?:is|now|was|contains|has)\b)*(${NUMBERS}|(?<=is\s*)$)`,
  'i',
);
/** After these words, a single number is not a hand of one pebble. */
const NOT_A_PEBBLE = /sum|total|weight|value|size/i;

/** Reads a file in any of the usual wordings. It skips blank lines. */
export function* readStatements({ path, lines }: TextFile): Generator<Statement> {
  const blanks = new BlankLines(path);
  let line = 0;
  for (const text of lines) {
    line++;
    if (blanks.isBlank(text)) continue;
    const said = text.length > MAX_LINE_LENGTH ? [] : readLine(tidy(text));
    if (said.length === 0) yield { type: 'other', line, text };
    for (const one of said) yield { line, text, ...one };
  }
}

/** Corrects two common mistakes of Java programs: a weight printed as 5.0, and a missing line break. */
function tidy(text: string): string {
  return text.replace(/(\d)\.0\b/g, '$1').replace(/\B(?=player)/gi, ' ');
}

/** A line may hold a move or two, and then a hand. */
function readLine(text: string): Said[] {
  const win = WIN.exec(text);
  if (win) return [{ type: 'win', winner: Number(win[1]) }];
  const moves = text.split(BEFORE_VERB).flatMap(readMove);
  const hand = readHand(text, moves.length > 0);
  return hand ? [...moves, { type: 'hand', hand }] : moves;
}

function readMove(clause: string): Said[] {
  if (clause.search(BEFORE_VERB) !== 0) return [];
  const letter = BAGS.map((pattern) => pattern.exec(clause)?.[1]).find(Boolean);
  const [numbered, colour, number] = NUMBERED_BAG.exec(clause) ?? [];
  const bag = colour ? `${colour.toLowerCase()} ${Number(number)}` : letter?.toUpperCase();
  if (!bag) return [];
  if (DEAL.test(clause)) return [{ type: 'deal', bag }];
  const weight = WEIGHT.exec(numbered ? clause.replace(numbered, '') : clause)?.[1];
  return weight
    ? [{ type: DISCARDS.test(clause) ? 'discard' : 'draw', weight: Number(weight), bag }]
    : [];
}

function readHand(text: string, hasMove: boolean): number[] | undefined {
  const found = AFTER_HAND.exec(text) ?? BRACKETED.exec(text);
  if (!found) return undefined;
  const hand = found[1]?.match(/-?\d+/g)?.map(Number) ?? [];
  const before = text.slice(0, found.index + found[0].search(/[-\d]|$/));
  const named = /hand|hold/i.test(before);
  if (/winn/i.test(before) || (hand.length === 1 && !hasMove && NOT_A_PEBBLE.test(before)))
    return undefined;
  // A list that is not called a hand may be a bag's contents, or a weight in brackets.
  return named || (hand.length > 1 && (hasMove || !/bag/i.test(before))) ? hand : undefined;
}

/** Whether a line says that the game ended before anybody won it. */
export function saysStopped(text: string): boolean {
  return STOPPED.test(text);
}

/** The number of the player that a line or a file's name speaks of. */
export function playerIn(text: string): number | undefined {
  const number = PLAYER.exec(text)?.[1];
  return number === undefined ? undefined : Number(number);
}

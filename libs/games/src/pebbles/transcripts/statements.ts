/** What one line of a player's file says. */
export type Statement = { line: number; text: string } & (
  | { type: 'draw' | 'discard'; weight: number; bag: string }
  | { type: 'deal'; bag: string }
  | { type: 'hand'; hand: number[] }
  | { type: 'win'; winner: number }
  | { type: 'other' }
);

/** No line about ten pebbles is longer; the patterns below then stay quick on any text. */
const MAX_LINE_LENGTH = 500;

const PLAYER = /player[\s_#]*(\d+)/i;
const BAG = /(?:bag|(?:to|from)(?!.*bag))[\s:]*["'[(]?([a-z])(?![a-z])/i;
const WIN = /player[\s_#]*(\d+)[\s:]*(?:has won|won|wins|is the winner)/i;
const DEAL = /(?:drawn|drew|draws|dealt)\s+(?:10|ten)\s+pebbles/i;
const MOVE = /(discard|draw|drew)[a-z]*[^\d-]*(-?\d+)/i;
const HAND = /hand(?:\s+(?:is|now))*[\s:=]*[[({]?([-\d,;\s]*)[\])}]?[\s.]*(?:$|\(|sum|total)/i;

/** Reads a file in any of the usual wordings. Blank lines are passed over. */
export function* readStatements(lines: Iterable<string>): Generator<Statement> {
  let line = 0;
  for (const text of lines) {
    line++;
    if (text.trim() !== '') yield readLine(text, line);
  }
}

function readLine(text: string, line: number): Statement {
  if (text.length > MAX_LINE_LENGTH) return { line, text, type: 'other' };
  const win = WIN.exec(text);
  if (win) return { line, text, type: 'win', winner: Number(win[1]) };

  const bag = BAG.exec(text)?.[1]?.toUpperCase();
  if (bag && DEAL.test(text)) return { line, text, type: 'deal', bag };
  const move = bag && MOVE.exec(text);
  if (move) {
    const type = move[1]?.toLowerCase() === 'discard' ? 'discard' : 'draw';
    return { line, text, type, weight: Number(move[2]), bag };
  }

  const hand = HAND.exec(text)?.[1];
  if (hand === undefined) return { line, text, type: 'other' };
  return { line, text, type: 'hand', hand: hand.match(/-?\d+/g)?.map(Number) ?? [] };
}

/** The number of the player that a line or a file's name speaks of. */
export function playerIn(text: string): number | undefined {
  const number = PLAYER.exec(text)?.[1];
  return number === undefined ? undefined : Number(number);
}

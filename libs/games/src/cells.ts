/** A line end, a quoted cell or a bare one. What lies between them is separators. */
const TOKEN = /\r\n?|\n|"[^"\r\n]*"|[^\s,;]+/g;

export interface Cell {
  text: string;
  line: number;
}

/**
 * The values in a list that somebody typed or saved from a spreadsheet: separated by spaces, commas,
 * semicolons or line ends, and perhaps quoted. Empty ones are passed over.
 */
export function* cells(text: string): Generator<Cell> {
  let line = 1;
  for (const [token] of text.matchAll(TOKEN)) {
    if (token[0] === '\r' || token === '\n') line++;
    const cell = (token[0] === '"' ? token.replace(/^"(.*)"$/, '$1') : token).trim();
    if (cell !== '') yield { text: cell, line };
  }
}

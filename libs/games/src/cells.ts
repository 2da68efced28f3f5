import { lineCounter } from './line-numbers';

/** Matches one cell, with or without quotes. Separators and line ends lie between the matches. */
const TOKEN = /"[^"\r\n]*"|[^\s,;]+/g;

export interface Cell {
  text: string;
  line: number;
}

/**
 * The values in a list that somebody typed or saved from a spreadsheet: separated by spaces, commas,
 * semicolons or line ends, and perhaps quoted. Empty ones are passed over.
 */
export function* cells(text: string): Generator<Cell> {
  const lineAt = lineCounter(text);
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const isQuoted = token.length > 1 && token.startsWith('"') && token.endsWith('"');
    const cell = isQuoted ? token.slice(1, -1).trim() : token;
    if (cell !== '') yield { text: cell, line: lineAt(index) };
  }
}

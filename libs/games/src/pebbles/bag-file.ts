import { grouped, InputError, optionError, quote, type Host } from '@cairn/engine';
import { cells } from '../cells';
import { MAX_PEBBLES, MAX_WEIGHT } from './rules';

const MAX_FILE_BYTES = 32 * 1024 * 1024;
const MAX_NAMED_FAULTS = 10;
const MAX_TITLE_WORDS = 10_000;

/** A spreadsheet quotes a whole list that was pasted into one cell. */
const QUOTED_LIST = /"(?!\d{1,3}(?:,\d{3})+")(\d+[,; \t]+\d+[,; \t]+\d[\d,; \t]*)"/g;

/** Matches a title, which is a first line that starts with a word and has more lines under it. */
const WORD_FIRST = /^["# ]*\p{L}.*[\r\n]+./u;

/** Reads the weights in a bag's file. Throws an `InputError` that names the bad items. */
export function readBag(path: string, host: Pick<Host, 'readText' | 'warn'>): number[] {
  const text = host.readText(path, MAX_FILE_BYTES).replace(QUOTED_LIST, '$1');
  const titleLines = countTitleLines(text);
  const weights: number[] = [];
  const faults: string[] = [];
  let faultCount = 0;

  for (const { text: item, line } of cells(text)) {
    if (line <= titleLines) continue;
    const position = weights.push(Number(item));
    if (position > MAX_PEBBLES) {
      throw new InputError(`${path}: a bag may hold at most ${grouped(MAX_PEBBLES)} pebbles`);
    }
    const fault = faultOf(item);
    if (fault && faultCount++ < MAX_NAMED_FAULTS) {
      faults.push(`${path}:${line}: item ${position} ${quote(item)} ${fault}`);
    }
  }

  if (faultCount > faults.length) {
    faults.push(`${path}: and ${grouped(faultCount - faults.length)} more that are not weights`);
  }
  if (faultCount > 0 && titleLines === 0 && WORD_FIRST.test(text)) {
    faults.push(`${path}:1: if this line is a title, remove it: its numbers could be weights`);
  }
  if (faultCount > 0) throw new InputError(faults.join('\n'));
  if (weights.length === 0) throw new InputError(`${path}: the file is empty`);
  if (titleLines > 0) host.warn(`${path}:${titleLines}: read as a title, since it has no number`);
  return weights;
}

/** Words above the first line with a digit cannot be mistyped weights, so they are a title. */
function countTitleLines(text: string): number {
  let titleLines = 0;
  let last = 0;
  let words = 0;
  for (const { text: item, line } of cells(text)) {
    if (line > last) [titleLines, last] = [last, line];
    if (/\d/.test(item)) return titleLines;
    if (++words > MAX_TITLE_WORDS) break;
  }
  return 0;
}

function faultOf(item: string): string | undefined {
  if (!/^[+-]?\d+(\.0+)?$/.test(item)) return 'is not an integer';
  if (/\.000$/.test(item)) return 'could be in thousands; write it without the point';
  if (Number(item) < 1) return 'is not strictly positive';
  return Number(item) > MAX_WEIGHT ? `is over the limit of ${grouped(MAX_WEIGHT)}` : undefined;
}

/** Reads the three files of `--bags`, each once, and reports the faults of all of them together. */
export function readBags(paths: readonly string[], read: (path: string) => number[]): number[][] {
  if (paths.length !== 3) {
    throw optionError('bags', `takes three files, for X, Y and Z, not ${paths.length}`);
  }
  const bags = new Map<string, number[]>();
  const faults: string[] = [];
  for (const path of new Set(paths)) {
    try {
      bags.set(path, read(path));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.push(error.message);
    }
  }
  if (faults.length > 0) throw new InputError(faults.join('\n'));
  return paths.map((path) => bags.get(path)!);
}

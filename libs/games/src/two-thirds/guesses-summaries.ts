import { InputError, quote, sum, type Host } from '@cairn/engine';
import type { Table } from './guesses-header';
import { isNumber, numberIn, type Row } from './guesses-rows';

const MAX_SUMMARY_ROWS = 10;
const PICKS_HEADER = /^name(,round\d+)+(,removed)?$/;
const PICK_OR_MARK = /^(100|\d?\d?|yes)$/;
const SUMMARY =
  /^((grand|class|round|the) )?((sub)?totals?|sum|summe|gesamt|average|avg|mean|median|mittelwert|moyenne|promedio|target|(2\/3|two.thirds)( .*)?)( (guess|pick|of .*|\(.*\)))?[:.]?$/i;
/** These words could also be nicknames, so they mark a summary only below a row that certainly is one. */
const STATISTIC = /^(min|max|minimum|maximum|count|mode|std|stdev|winner|winning \w+):?$/i;

/** Leaves out rows such as "Total". In Cairn's own `picks.csv`, a player may have such a name. */
export function withoutSummaries(path: string, { header, body }: Table, warn: Host['warn']): Row[] {
  let isSummary = false;
  return body.filter(({ line, cells }, at) => {
    const label = cells.find((cell) => cell && !isNumber(cell)) ?? '';
    isSummary = SUMMARY.test(label) || (isSummary && STATISTIC.test(label));
    if (!isSummary) return true;
    const what = `${path}:${line}: ${quote(label)}`;
    const isPlayer = isPicksFile(header) && cells.slice(1).every((cell) => PICK_OR_MARK.test(cell));
    const isAtFoot = at >= body.length - MAX_SUMMARY_ROWS;
    // A label on its own may have its figures in the row below.
    if (isPlayer ? isAtFoot && sumsUp(body, at) : cells.filter(Boolean).length === 1)
      throw new InputError(`${what} could be a player or a summary; delete the row, or rename it`);
    warn(`${what} is read as ${isPlayer ? 'a player, not a summary' : 'a summary, not a player'}`);
    return isPlayer;
  });
}

export const isPicksFile = (header?: Row): boolean => PICKS_HEADER.test(header?.cells.join() ?? '');

/** Whether each number in a row is the total of those above it, their average, or two thirds of that. */
export function sumsUp(body: Row[], at: number): boolean {
  const numbers = body[at]!.cells.map(numberIn);
  const above = body.slice(0, at).filter(({ cells }) => !cells.some((cell) => SUMMARY.test(cell)));
  function isSummed(number: number, index: number): boolean {
    const picks = above.map(({ cells }) => numberIn(cells[index])).filter(Number.isFinite);
    const average = sum(picks) / picks.length;
    const figures = [sum(picks), average, (2 * average) / 3].map(Math.round);
    return Number.isNaN(number) || (picks.length > 1 && figures.includes(Math.round(number)));
  }
  return numbers.some((number) => number > 0) && numbers.every(isSummed);
}

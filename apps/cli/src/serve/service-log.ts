import { parseJson } from '@cairn/engine';
import type { Failure } from '@cairn/protocol';
import { relative } from 'node:path';
import { describeFailure } from '../failure';
import { warn } from '../io/terminal';

/** The fields of a service's log line that `cairn serve` shows. */
interface LogLine {
  level: number;
  id: string;
  msg: string;
  matchId?: string;
  failure?: Failure;
  file?: string;
  problem?: string;
}

const WARNING_LEVEL = 40;
const FATAL_LEVEL = 60;

/** Shows the operator a line that a service logged, if it is a warning or tells of an edited game. */
export function showServiceLine(text: string): void {
  const line = parseJson(text) as LogLine | undefined;
  // A game's own `console.log` is for its author, who is the operator.
  if (typeof line?.level !== 'number') return warn(text);
  const { level, id, msg, matchId, failure, file, problem } = line;
  if (failure) return warn(`${matchId ?? id}: ${msg}: ${describeFailure(failure)}`);
  // A fatal line is reported when its service exits.
  if (level >= WARNING_LEVEL) return level < FATAL_LEVEL ? warn(`${id}: ${msg}`) : undefined;
  // Every service reloads an edited game, and the operator needs to hear of it once.
  if (!id.startsWith('gateway')) return;
  if (msg === 'reloaded the game') warn(`reloaded ${relative('.', file!)}, for new matches`);
  if (msg === 'kept the earlier game')
    warn(`${problem}\nnew matches use the code that last loaded`);
}

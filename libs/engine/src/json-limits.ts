import { InputError } from './errors';
import { grouped } from './text';

const MAX_DEPTH = 1000;
/** Lists, objects and their fields each take far more memory than the characters that they are written in. */
const MAX_STRUCTURES = 1_000_000;

/** Throws an `InputError` for a line of JSON that could exhaust the memory or the stack if it were parsed. */
export function checkJsonLimits(line: string, maxValues: number): void {
  if (line.length <= MAX_DEPTH) return;
  let [depth, structures, values, inString] = [0, 0, 0, false];
  for (let at = 0; at < line.length; at++) {
    const char = line[at];
    if (char === '"') inString = !inString;
    else if (char === '\\') at++;
    else if (inString) continue;
    else if (char === ',') limit(++values, maxValues, 'values');
    else if (char === ']' || char === '}') depth--;
    else if (char === '[' || char === '{' || char === ':') {
      limit(++structures, MAX_STRUCTURES, 'lists, objects and fields');
      if (char !== ':') limit(++depth, MAX_DEPTH, 'levels of nesting');
    }
  }
}

function limit(count: number, max: number, what: string): void {
  if (count > max) throw new InputError(`the JSON is over the limit of ${grouped(max)} ${what}`);
}

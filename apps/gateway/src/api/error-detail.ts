import { grouped, type ErrorDetail } from '@cairn/engine';

/** The parts of a zod issue that are needed here. */
interface Issue {
  path: readonly PropertyKey[];
  message: string;
  origin?: string;
  minimum?: number | bigint;
  maximum?: number | bigint;
}

const UNITS: Record<string, string> = { string: ' characters long', array: ' items long' };

/** Names the field of a request that failed its schema. For `options.rounds` the field is `rounds`. */
export function detailOf({
  path,
  message,
  origin = '',
  minimum,
  maximum,
}: Issue): ErrorDetail | undefined {
  const field = (path[0] === 'options' && path[1]) || path[0];
  if (!field || typeof field !== 'string') return undefined;
  const unit = UNITS[origin] ?? '';
  if (typeof maximum === 'number')
    return { field, problem: `must be at most ${grouped(maximum)}${unit}`, maximum };
  if (typeof minimum === 'number')
    return { field, problem: `must be at least ${grouped(minimum)}${unit}`, minimum };
  return {
    field,
    problem: message.endsWith('received undefined') ? 'must be given' : 'is not valid',
  };
}

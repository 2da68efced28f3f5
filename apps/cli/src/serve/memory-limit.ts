import { InputError } from '@cairn/engine';
import { warn } from '../io/terminal';

const MB = 2 ** 20;
/** These are the units of `redis.conf`, so the same value works for `cairn serve` and for Compose. */
const UNITS = new Map([
  ['', 1],
  ['k', 1e3],
  ['kb', 2 ** 10],
  ['m', 1e6],
  ['mb', MB],
  ['g', 1e9],
  ['gb', 2 ** 30],
]);
const DEFAULT_LIMIT = '1gb';
const SMALLEST_BYTES = 32 * MB;
/** New matches are refused above this share of the limit, which leaves room for the running ones. */
const NEW_MATCHES_BELOW = 0.8;

/** Reads `--max-memory`, or else `CAIRN_MAX_MEMORY`, as a number of bytes. 0 means no limit. */
export function readMemoryLimit(option: string | undefined): number {
  const text = option ?? (process.env['CAIRN_MAX_MEMORY'] || DEFAULT_LIMIT);
  const [, digits, unit = ''] = /^(\d+)([a-z]*)$/.exec(text.toLowerCase()) ?? [];
  const bytes = Number(digits) * (UNITS.get(unit) ?? NaN);
  if (bytes === 0 || (Number.isSafeInteger(bytes) && bytes >= SMALLEST_BYTES)) return bytes;
  const name = option === undefined ? 'CAIRN_MAX_MEMORY' : '--max-memory';
  throw new InputError(
    `${name} must be a size such as 512mb or 2gb, of at least ${SMALLEST_BYTES / MB}mb, or 0 for no limit, and is ${JSON.stringify(text)}`,
  );
}

/**
 * Sets the `maxmemory` of a Redis that has loaded its data, and returns it. If that data leaves too
 * little room under the wanted limit, the limit is raised just far enough for live matches to finish.
 */
export async function limitMemory(url: string, wantedBytes: number): Promise<number> {
  if (wantedBytes === 0) return 0;
  const { Redis } = await import('ioredis');
  const redis = new Redis(url, { retryStrategy: null }).on('error', () => undefined);
  try {
    const usedBytes = Number(/^used_memory:(\d+)/m.exec(await redis.info('memory'))?.[1]);
    const limitBytes = Math.max(wantedBytes, Math.floor(usedBytes / NEW_MATCHES_BELOW));
    await redis.config('SET', 'maxmemory', limitBytes);
    const [used, wanted, limit] = [usedBytes, wantedBytes, limitBytes].map(
      (bytes) => `${Math.round(bytes / MB)}mb`,
    );
    if (limitBytes > wantedBytes)
      warn(
        `the stored data takes ${used}, which leaves too little room under the memory limit of ${wanted}. ` +
          `The limit is ${limit} for this run, so that live matches can finish. ` +
          'New matches are refused until old ones expire, or you raise --max-memory.',
      );
    return limitBytes;
  } finally {
    redis.disconnect();
  }
}

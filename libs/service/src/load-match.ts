import { headerSchema, Match, type Header, type Game } from '@cairn/engine';
import { runRules } from '@cairn/loader';
import { readHeaderJson } from '@cairn/store';
import { parseChunked } from '@discoveryjs/json-ext';
import type { Executor } from './executors';
import type { TimeSlices } from './time-slices';

const PARSED_BYTES_PER_SLICE = 128 * 1024;

/** Reads a match's header, and parses it in time slices: it can have tens of megabytes. */
export function loadHeader(
  { redis, slices, limitReads }: Executor,
  matchId: string,
): Promise<Header | undefined> {
  return limitReads(async () => {
    const json = await readHeaderJson(redis, matchId);
    if (!json) return undefined;
    return headerSchema.parse(await parseChunked(inSlices(json, slices)));
  });
}

async function* inSlices(bytes: Buffer, slices: TimeSlices): AsyncGenerator<Buffer> {
  for (let from = 0; from < bytes.length; from += PARSED_BYTES_PER_SLICE) {
    await slices.next();
    yield bytes.subarray(from, from + PARSED_BYTES_PER_SLICE);
  }
}

/** Sets a match up in a time slice of its own. */
export async function setUpMatch({ slices }: Executor, game: Game, header: Header): Promise<Match> {
  await slices.next();
  return runRules(game, () => new Match(game, header));
}

import type { Entry } from '@cairn/engine';
import { readLog } from '@cairn/store';
import type { LoadedHeader } from '../feeds/match-loader';

/** Gives `add` every entry of the log, and pauses after each page. */
export async function* readPages(
  { header, executor: { redis, slices, limitReads } }: LoadedHeader,
  add: (entry: Entry) => void,
): AsyncGenerator<void> {
  for (let length = 0, more = true; more;) {
    await limitReads(async () => {
      const page = await readLog(redis, header.matchId, length);
      await slices.each(page.entries, add);
      length += page.entries.length;
      more = page.more;
    });
    yield;
  }
}

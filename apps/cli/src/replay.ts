import { BreachError, RECORD_FILE, type Step } from '@cairn/engine';
import { join } from 'node:path';
import { isFolder } from './io/files';
import { RecordFile } from './io/record-file';
import { say } from './io/terminal';

const LINES_AT_A_TIME = 1000;

/** `cairn replay PATH`: tells a record as far as it is legal. */
export async function replay(path: string): Promise<void> {
  const record = new RecordFile(isFolder(path) ? join(path, RECORD_FILE) : path);
  const lines: string[] = [];

  function tell({ entry, events }: Step): void {
    const { game, match } = record.current;
    const { names } = match;
    if (entry.kind === 'act' && entry.fault)
      lines.push(`${names[entry.seat]} gets the default action (${entry.fault})`);
    lines.push(...events.flatMap((event) => game.report.tell(event, names) ?? []));
    if (entry.kind === 'end') lines.push('', game.report.summary(match.finished(entry)));
  }

  try {
    let begun = false;
    for (const step of record.steps()) {
      if (!begun) {
        const { matchId, game, seed, seats } = record.current.match.header;
        lines.push(`${matchId}: ${game}, seed ${seed}`);
        lines.push(seats.map(({ name, strategy }) => `${name} (${strategy})`).join(', '), '');
        begun = true;
      }
      tell(step);
      if (lines.length >= LINES_AT_A_TIME) await say(lines.splice(0).join('\n'));
    }
  } catch (cause) {
    if (!(cause instanceof BreachError)) throw cause;
    throw new Error(`${record.path}:${record.line}: ${cause.rule}: ${cause.message}`, { cause });
  } finally {
    if (lines.length > 0) await say(lines.join('\n'));
  }
}

import type { Faults, FaultReport } from '@cairn/arena';
import { isGamePath } from '@cairn/loader';
import { forShell } from '../io/shell';

const WHAT_IT_DID = { timeout: 'was late', crash: 'crashed', illegal: 'moved illegally' };

/** Describes a bot's first fault. If there is a record, it adds the command that shows what the bot was sent. */
export function describeFault(
  who: string,
  { seat, turn, fault, cause }: FaultReport,
  record?: { folder: string; gameName: string },
): string {
  const text = `${who} ${WHAT_IT_DID[fault]} at turn ${turn}: ${cause}`;
  if (!record) return text;
  const game = isGamePath(record.gameName) ? ` --game ${forShell(record.gameName)}` : '';
  return `${text}\n  what it was sent: cairn replay ${forShell(record.folder)} --seat ${seat} --turn ${turn}${game}`;
}

/** Returns text such as "2 timeout, 1 illegal", which is empty if there were no faults. */
export function listFaults(faults: Faults | undefined): string {
  return Object.entries(faults ?? {})
    .flatMap(([fault, count]) => (count > 0 ? `${count} ${fault}` : []))
    .join(', ');
}

import { isGamePath, type Faults, type FaultReport } from '@cairn/arena';

const WHAT_IT_DID = { timeout: 'was late', crash: 'crashed', illegal: 'moved illegally' };

/** A bot's first fault. With the folder of the record, it says how to see what the bot was asked. */
export function describeFault(
  who: string,
  { seat, turn, fault, cause }: FaultReport,
  record?: { folder: string; gameName: string },
): string {
  const told = `${who} ${WHAT_IT_DID[fault]} at turn ${turn}: ${cause}`;
  if (!record) return told;
  const game = isGamePath(record.gameName) ? ` --game ${forShell(record.gameName)}` : '';
  return `${told}\n  what it was sent: cairn replay ${forShell(record.folder)} --seat ${seat} --turn ${turn}${game}`;
}

/** "2 timeout, 1 illegal", or nothing. */
export function listFaults(faults: Faults | undefined): string {
  return Object.entries(faults ?? {})
    .flatMap(([fault, count]) => (count > 0 ? `${count} ${fault}` : []))
    .join(', ');
}

function forShell(path: string): string {
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}

import { Random, type Header, type Prompt, type Seat } from '@cairn/engine';

export const DEFAULT_MOVE_TIMEOUT_MS = 1000;
export const MAX_MOVE_TIMEOUT_MS = 600_000;

/** As much of a header as a bot's lines follow from. */
export type Setting = Pick<Header, 'game' | 'seed' | 'moveTimeoutMs'>;

export function helloLine({ game }: Setting, seat: Seat): string {
  return JSON.stringify({ type: 'hello', protocol: 1, game, seat });
}

/** It follows from the record alone, so that `cairn replay` can give it again. Its seed tells nothing of the match's. */
export function actLine(
  { seed, moveTimeoutMs = DEFAULT_MOVE_TIMEOUT_MS }: Setting,
  { seat, turn, view }: Prompt,
): string {
  const own = Random.fromSeed(seed, `bot ${seat} ${turn}`).next();
  return JSON.stringify({ type: 'act', id: turn, view, seed: own, timeoutMs: moveTimeoutMs });
}

/** How a match ended, with its winners by seat. */
export interface Ending {
  status: string;
  winners: Seat[];
  turns: number;
}

export function endLine({ status, winners, turns }: Ending): string {
  return JSON.stringify({ type: 'end', outcome: { status, winners, turns } });
}

import { Random, type Header, type Prompt, type Seat } from '@cairn/engine';

export const DEFAULT_MOVE_TIMEOUT_MS = 1000;
export const MAX_MOVE_TIMEOUT_MS = 600_000;

/** The fields of a header that the messages to a bot depend on. */
export type MatchInfo = Pick<Header, 'game' | 'seed' | 'moveTimeoutMs'>;

export function helloLine({ game }: MatchInfo, seat: Seat): string {
  return JSON.stringify({ type: 'hello', protocol: 1, game, seat });
}

/**
 * Builds the request for a move. It depends only on the record, so `cairn replay` can reproduce it.
 * The seed in it does not reveal the match's seed.
 */
export function actLine(
  { seed, moveTimeoutMs = DEFAULT_MOVE_TIMEOUT_MS }: MatchInfo,
  { seat, turn, view, actions }: Prompt,
): string {
  const botSeed = Random.fromSeed(seed, `bot ${seat} ${turn}`).next();
  return JSON.stringify({
    type: 'act',
    id: turn,
    view,
    actions: actions?.(),
    seed: botSeed,
    timeoutMs: moveTimeoutMs,
  });
}

/** How a match ended, with its winners by seat. */
export interface MatchEnd {
  status: string;
  winners: Seat[];
  turns: number;
}

export function endLine({ status, winners, turns }: MatchEnd): string {
  return JSON.stringify({ type: 'end', outcome: { status, winners, turns } });
}

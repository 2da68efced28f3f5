import type { Seat } from './definition';
import type { Entry, Fault } from './log';
import type { Match } from './match';

/** A player has left, or a default action was played. Cairn tells these events itself, in every game. */
export interface Absence {
  event: { type: 'cairn:left' | 'cairn:default'; seat: Seat; fault?: Fault };
  text: string;
}

const CAUSES: Record<Fault, string> = {
  timeout: 'ran out of time',
  crash: 'crashed',
  illegal: 'chose an illegal move',
};

/** The absence that an entry records, if any. `match` must have replayed the log up to that entry. */
export function absenceIn(entry: Entry, { game, names, left }: Match): Absence | undefined {
  // A game with notices has its own rules and words for players who leave or are late.
  if (game.notices) return undefined;
  if (entry.kind === 'leave')
    return {
      event: { type: 'cairn:left', seat: entry.seat },
      text: `${names[entry.seat]} has left, and gets the default move from now on`,
    };
  if (entry.kind !== 'act' || !entry.fault) return undefined;
  const { seat, fault } = entry;
  return {
    event: { type: 'cairn:default', seat, fault },
    text: `${names[seat]} ${left.has(seat) ? 'has left' : CAUSES[fault]}, so the default move was made`,
  };
}

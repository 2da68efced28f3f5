import type { Bots } from '@cairn/arena';
import type { Game, OptionValues, Header, Match, Plan } from '@cairn/engine';
import type { Read } from '../io/host';
import type { Steps } from '../recording';

/** A match that is to be played, and what the user gave for it. */
export interface Booking {
  game: Game;
  plan: Plan;
  header: Header;
  given: OptionValues;
  read: Read;
  paceMs: number;
}

/** Where a match is played: in this process, or on services. */
export interface Venue {
  /** The header under which it will be played. A gateway gives the match an id of its own. */
  book(booking: Booking): Promise<Header>;
  /** Plays it, and brings `match` along with it. `interrupted` stops the match. */
  play(booking: Booking, match: Match, bots: Bots, interrupted: AbortSignal): Steps;
  /** How many player processes committed a move. */
  countWorkers(match: Match): Promise<number>;
  close(): Promise<void>;
}

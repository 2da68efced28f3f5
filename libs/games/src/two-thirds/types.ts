import type { Seat, Viewer } from '@cairn/engine';
import type { Picks, Tally } from './round';

export interface Config {
  /** 0 for no clock. */
  deadlineMs: number;
  rounds?: number;
  /** A class's rounds are opened and closed by its host. It has no points to lose, and no zero rule. */
  isClass: boolean;
}

/** A closed round in full. */
export interface Result {
  tally: Tally;
  picks: Picks;
  winners: Seat[];
  late: Seat[];
}

/** Its lists are replaced, never changed, so that a thousand views can share them. `picks` is in no view. */
export interface State extends Config {
  /** The seats that are still in. */
  playing: readonly Seat[];
  /** By seat. In a class, a round won is a point. */
  points: readonly number[];
  roundsWon: readonly number[];
  /** The round under way, if there is one. */
  open?: { atMs: number; zeroRule: boolean; picked: number };
  picks: (number | null)[];
  results: readonly Result[];
  tallies: readonly Tally[];
  /** How many rounds running have cost nobody a point. */
  quietRounds: number;
  turns: number;
}

export interface View {
  seat: Viewer;
  isClass: boolean;
  /** The round that is open, or else the last one closed. */
  round: number;
  rounds: number | null;
  open: boolean;
  /** Whether 0 loses to any other number in this round. */
  zeroRule: boolean;
  /** The viewer's own pick in this round, once made. */
  pick: number | null;
  /** The viewer's own picks in the closed rounds. */
  ownPicks: Picks;
  /** The closed rounds, oldest first. */
  tallies: readonly Tally[];
  /** For all but a class's students: who is in, everybody's points, and who won the last round. */
  table?: { playing: readonly Seat[]; points: readonly number[]; lastWinners: readonly Seat[] };
  /** By seat, in the last round. Nobody in a class sees these. */
  lastPicks?: Picks;
  /** For a spectator: how many have picked in this round. */
  picked?: number;
}

export type Event =
  | { type: 'join' | 'leave'; seat: Seat; isClass: boolean }
  | { type: 'pick'; seat: Seat; pick: number }
  | ({ type: 'round'; isClass: boolean; points: readonly number[] } & Result)
  /** What a class is told in place of `round`. A student also hears of their own pick, and the host of who won. */
  | { type: 'tally'; tally: Tally; pick?: number | null; winners?: Seat[] };

export interface TwoThirds {
  config: Config;
  state: State;
  action: { pick: number };
  view: View;
  event: Event;
}

import { viewerSchema, type Seat } from '@cairn/engine';
import * as z from 'zod';
import { tallySchema, type Picks, type Tally } from './round';

export interface Config {
  /** 0 for no clock. */
  deadlineMs: number;
  /** Without a limit, a class goes on until its host ends it. */
  rounds?: number;
  /** A class's rounds are opened and closed by its host. It has no points to lose, and no zero rule. */
  isClass: boolean;
  /** A class's round also closes once everybody has picked. */
  autoClose?: boolean;
  /** Set only when a file with decimal picks is scored. Live picks are whole numbers. */
  hasDecimals?: boolean;
}

/** A closed round in full. */
export interface Result {
  tally: Tally;
  picks: Picks;
  winners: Seat[];
  late: Seat[];
}

/** The state's lists are replaced and never changed, so that a thousand views can share them. `picks` is changed in place, and is in no view. */
export interface State extends Config {
  /** The seats that are still in. */
  playing: readonly Seat[];
  /** By seat. In a class, a round won is a point. */
  points: readonly number[];
  roundsWon: readonly number[];
  /** The open round, if there is one. `failed` lists the seats whose bots failed to pick in it. */
  open?: { atMs: number; zeroRule: boolean; picked: number; failed: Seat[] };
  picks: (number | null)[];
  results: readonly Result[];
  tallies: readonly Tally[];
  /** How many rounds in a row have cost nobody a point. */
  quietRounds: number;
  turns: number;
  /** Set once the host has ended the class early. A round that was open then is not scored. */
  finished?: { unscoredRound?: number };
}

const numbers = z.array(z.int()).readonly();
const picks = z.array(z.int().nullable()).readonly();

export const viewSchema = z.strictObject({
  seat: viewerSchema,
  isClass: z.boolean(),
  round: z.int().describe('The round that is open, or else the last one closed'),
  rounds: z.int().nullable(),
  open: z.boolean(),
  zeroRule: z.boolean().describe('Whether 0 loses to any other number in this round'),
  pick: z.int().nullable().describe('Your own pick in this round, once made'),
  ownPicks: picks.describe('Your own picks in the closed rounds'),
  firstRound: z
    .int()
    .optional()
    .describe('For a student: the first round that had not closed when they joined'),
  autoClose: z
    .boolean()
    .optional()
    .describe("Whether a class's round closes once everybody has picked"),
  unscoredRound: z
    .int()
    .optional()
    .describe('The round that was open when the host ended the class'),
  tallies: z.array(tallySchema).readonly().describe('The closed rounds, oldest first'),
  table: z
    .strictObject({ playing: numbers, points: numbers, lastWinners: numbers })
    .optional()
    .describe(
      "For all but a class's students: the seats that are in, the points by seat, and the seats that won the last round",
    ),
  lastPicks: picks.optional().describe('By seat, in the last round. Nobody in a class sees these'),
  picked: z.int().optional().describe('For a spectator: how many have picked in this round'),
});
export type View = z.infer<typeof viewSchema>;

export type Event =
  | { type: 'join' | 'leave'; seat: Seat; isClass: boolean }
  | { type: 'finish'; unscoredRound?: number }
  | { type: 'pick'; seat: Seat; pick: number }
  | ({ type: 'round'; isClass: boolean; points: readonly number[] } & Result)
  /** What a class is told in place of `round`. A student also hears of their own pick, and the host of who won. */
  | { type: 'tally'; tally: Tally; pick?: number | null; winners?: Seat[] };

export interface TwoThirds {
  config: Config;
  state: State;
  action: { pick: number } | { late: true } | { decimalPick: number };
  view: View;
  event: Event;
}

import {
  Match,
  Random,
  type End,
  type Entry,
  type Game,
  type Header,
  type Plan,
} from '@cairn/engine';
import { MAX_STDERR_LENGTH, type Faults, type FaultReport, type IdlePrograms } from '../bots/bot';
import { withBots, type Bots } from '../bots/match-bots';
import { isBot } from '../bots/named';
import { playHere } from '../play';

/** Many matches of one plan. Each follows from this and its number, counted from 1, wherever it is played. */
export interface Series {
  plan: Plan;
  seed: string;
  games: number;
  /** The entrants' strategies. Unless they rotate, there is one for each seat. */
  strategies: string[];
  rotates: boolean;
  moveTimeoutMs?: number;
  /** The numbers of the matches whose records are wanted. */
  keep: ReadonlySet<number>;
}

/** One match of a series. */
export interface Played {
  number: number;
  /** By seat. */
  entrants: number[];
  end: End;
  /** By seat, for users' bots. */
  bots?: {
    seat: number;
    faults: Faults;
    firstFault?: FaultReport;
    hasForfeited: boolean;
    stderr: string;
  }[];
  /** Given if it is to be kept, or may be wanted to explain a fault. */
  log?: Entry[];
}

/** The header of a series' match, and its entrants by seat. On each deal of a rotation, every entrant has every seat once. */
export function fixtureOf(
  { rules }: Game,
  series: Series,
  number: number,
): { header: Header; entrants: number[] } {
  const { plan, strategies, rotates, moveTimeoutMs } = series;
  const seed = `${series.seed}-${rotates ? Math.ceil(number / strategies.length) : number}`;
  // Shuffled for each deal, so that nobody keeps the same neighbours.
  const order = rotates
    ? Random.fromSeed(seed, 'seating').shuffled([...strategies.keys()])
    : undefined;
  const entrants = plan.names.map((_, seat) => order?.[(seat + number) % order.length] ?? seat);
  const seats = plan.names.map((name, seat) => ({ name, strategy: strategies[entrants[seat]!]! }));
  const header = {
    matchId: `match-${number}`,
    game: rules.name,
    gameVersion: rules.version,
    seed,
    seats,
    config: plan.config,
    moveTimeoutMs,
  };
  return { header, entrants };
}

const NO_BOTS: Bots = new Map();

/** Plays the matches from one number up to another. Once it is stopped, it gives those that it has finished. */
export async function playShift(
  game: Game,
  series: Series,
  [from, to]: [number, number],
  stopped: AbortSignal,
): Promise<Played[]> {
  const hasBots = series.strategies.some(isBot);
  const idlePrograms: IdlePrograms = new Map();
  const played: Played[] = [];
  const stderrRoom = series.strategies.map(() => MAX_STDERR_LENGTH);
  try {
    for (let number = from; number <= to; number++) {
      const { header, entrants } = fixtureOf(game, series, number);
      const match = new Match(game.rules, header);
      const isKept = series.keep.has(number);
      const hasRoom = (seat: number, length: number): boolean =>
        (stderrRoom[entrants[seat]!]! -= length) + length > 0;
      const result = hasBots
        ? await playBots(game, match, isKept, { idlePrograms, stopped }, hasRoom)
        : playBuiltIns(game, match, isKept);
      if (result.end.status === 'stopped') break;
      played.push({ number, entrants, ...result });
    }
  } finally {
    await Promise.all([...idlePrograms.values()].map((program) => program.close()));
  }
  return played;
}

type Outcome = Omit<Played, 'number' | 'entrants'>;

function playBuiltIns(game: Game, match: Match, isKept: boolean): Outcome {
  const log: Entry[] | undefined = isKept ? [] : undefined;
  for (const { entry } of playHere(game, match, NO_BOTS) as Iterable<{ entry: Entry }>)
    log?.push(entry);
  return { end: match.result(), log };
}

async function playBots(
  game: Game,
  match: Match,
  isKept: boolean,
  terms: { idlePrograms: IdlePrograms; stopped: AbortSignal },
  hasRoom: (seat: number, length: number) => boolean,
): Promise<Outcome> {
  const stderr = match.names.map(() => '');
  const onStderr = (seat: number, text: string): void =>
    void (hasRoom(seat, text.length) && (stderr[seat] += text));
  const log: Entry[] = [];
  const { end, bots } = await withBots(
    game.rules,
    match.header,
    { onStderr, ...terms },
    async (bots) => {
      for await (const { entry } of playHere(game, match, bots)) log.push(entry);
      return { end: match.result(), bots };
    },
  );
  const reports = [...bots].map(([seat, { faults, firstFault, hasForfeited }]) => ({
    seat,
    hasForfeited,
    faults,
    firstFault,
    stderr: stderr[seat]!,
  }));
  return {
    end,
    bots: reports,
    log: isKept || reports.some(({ firstFault }) => firstFault) ? log : undefined,
  };
}

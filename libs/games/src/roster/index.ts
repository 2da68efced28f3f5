import {
  counted,
  defineGame,
  Random,
  type BrokenRule,
  type Notice,
  type Seat,
  type Viewer,
} from '@cairn/engine';
import * as z from 'zod';
import { ROSTER_NAME } from './overview';

const MAX_STUDENTS = 1000;
const MAX_ROUNDS = 100;
const GROUP_ID = new RegExp(`^(${ROSTER_NAME}-.+)-r\\d+-g\\d+$`);

const configSchema = z.object({
  /** The id of the roster's own match. */
  classId: z.string(),
  groupSize: z.int().min(1),
  moveTimeoutMs: z.int().min(1),
  /** What each group plays, as the teacher asked for it. */
  input: z.object({
    game: z.string(),
    gameVersion: z.int(),
    options: z.record(
      z.string(),
      z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]),
    ),
    files: z.record(z.string(), z.string()),
    answers: z.array(z.string()),
  }),
});

interface State {
  config: z.infer<typeof configSchema>;
  /** A notice gets no generator, so each round's deal is drawn from this. */
  dealSeed: string;
  /** How many students have ever joined. */
  joined: number;
  /** The students who are in the class now. */
  playing: Seat[];
  /** For each round: when it opened, and the students of each group in the order of their seats there. */
  rounds: { atMs: number; groups: Seat[][] }[];
  isOpen: boolean;
  isFinished: boolean;
}

interface View {
  game: string;
  groupSize: number;
  /** The latest round, or 0 before the first. */
  round: number;
  isOpen: boolean;
  /** For a student who was dealt into the latest round. Groups are numbered from 1. */
  group?: { number: number; matchId: string };
  /** For the host: the students who are in the class now. */
  playing?: Seat[];
}

type Event =
  | { type: 'join' | 'leave'; seat: Seat }
  | { type: 'open'; round: number; groups: number }
  | { type: 'close'; round: number };

export interface Roster {
  config: State['config'];
  state: State;
  action: unknown;
  view: View;
  event: Event;
}

/** The id of a group's match. Rounds and groups are numbered from 1. */
export function groupMatchId(classId: string, round: number, group: number): string {
  return `${classId}-r${round}-g${group}`;
}

/** The id of the class that a match belongs to, if its own id is a group's. */
export function classIdOf(matchId: string): string | undefined {
  return GROUP_ID.exec(matchId)?.[1];
}

/**
 * The rules of a class that plays in groups. They record who has joined, and deal the groups of each
 * round. Nobody moves here: each group plays a match of its own.
 */
export const rosterDefinition = defineGame<Roster>({
  name: ROSTER_NAME,
  description: 'the students of a class, and their groups in each round',
  seats: { min: 0, max: MAX_STUDENTS },
  schemas: { config: configSchema },
  input: {
    plan() {
      throw new Error('A gateway configures a roster when it opens a class.');
    },
  },
  skipChecks: true,

  setup: (seats, random, config) => ({
    config,
    dealSeed: Array.from({ length: 4 }, () => random.below(2 ** 32)).join(),
    joined: seats,
    playing: Array.from({ length: seats }, (_, seat) => seat),
    rounds: [],
    isOpen: false,
    isFinished: false,
  }),
  waiting: () => [],
  refuse: () => ({ rule: 'NOT_YOUR_MOVE', reason: "moves are made in your group's match" }),
  defaultAction: () => undefined,
  apply: () => [],
  notices: { apply: applyNotice },
  winners: ({ isFinished }) => (isFinished ? [] : undefined),
  noWinner: () => ({ status: 'ended' }),
  turns: ({ rounds }) => rounds.length,
  view,

  events: {
    announce: (event, viewer) => ('seat' in event && viewer !== 'spectator' ? undefined : event),
  },
  text: {
    tell(event, names) {
      switch (event.type) {
        case 'join':
          return `${names[event.seat]} has joined`;
        case 'leave':
          return `${names[event.seat]} is no longer in the class`;
        case 'open':
          return `Round ${event.round} begins, in ${counted(event.groups, 'group')}`;
        case 'close':
          return `Round ${event.round} is over`;
      }
    },
    summary: ({ state: { config, rounds } }) =>
      `The class has ended, after ${counted(rounds.length, 'round')} of ${config.input.game}`,
  },
});

function applyNotice(state: State, notice: Notice): Event[] | BrokenRule {
  switch (notice.kind) {
    case 'join':
      state.playing.push(state.joined);
      return [{ type: 'join', seat: state.joined++ }];
    case 'leave':
      if (!state.playing.includes(notice.seat))
        return { rule: 'HAS_LEFT', reason: 'that student is no longer in the class' };
      state.playing = state.playing.filter((seat) => seat !== notice.seat);
      return [{ type: 'leave', seat: notice.seat }];
    case 'open':
      return openRound(state, notice.atMs);
    case 'close':
      return state.isOpen ? closeRound(state) : { rule: 'NO_ROUND', reason: 'no round is open' };
    case 'finish':
      state.isFinished = true;
      return closeRound(state);
    case 'deadline':
      return { rule: 'NOT_DUE', reason: 'a class in groups has no deadline of its own' };
  }
}

/** Closes any open round first. Students are dealt like cards, so the groups share the empty seats evenly. */
function openRound(state: State, atMs: number): Event[] | BrokenRule {
  const { config, playing, rounds } = state;
  if (playing.length === 0) return { rule: 'NO_STUDENTS', reason: 'nobody is in the class yet' };
  if (rounds.length === MAX_ROUNDS)
    return { rule: 'NO_MORE_ROUNDS', reason: `a class has at most ${MAX_ROUNDS} rounds` };
  const closed = closeRound(state);
  const round = rounds.length + 1;
  const groups = Array.from(
    { length: Math.ceil(playing.length / config.groupSize) },
    (): Seat[] => [],
  );
  const order = Random.fromSeed(state.dealSeed, `round ${round}`).shuffled(playing);
  for (const [at, seat] of order.entries()) groups[at % groups.length]!.push(seat);
  rounds.push({ atMs, groups });
  state.isOpen = true;
  return [...closed, { type: 'open', round, groups: groups.length }];
}

function closeRound(state: State): Event[] {
  if (!state.isOpen) return [];
  state.isOpen = false;
  return [{ type: 'close', round: state.rounds.length }];
}

function view({ config, rounds, isOpen, playing }: State, viewer: Viewer): View {
  const round = rounds.length;
  const shared = { game: config.input.game, groupSize: config.groupSize, round, isOpen };
  if (viewer === 'spectator') return { ...shared, playing: [...playing] };
  const number = 1 + (rounds.at(-1)?.groups.findIndex((seats) => seats.includes(viewer)) ?? -1);
  if (number === 0) return shared;
  return { ...shared, group: { number, matchId: groupMatchId(config.classId, round, number) } };
}

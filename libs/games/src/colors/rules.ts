import {
  highest,
  Refusal,
  viewerSchema,
  without,
  type Random,
  type Rules,
  type Seat,
} from '@cairn/engine';
import * as z from 'zod';
import { DECK, isJack, scoreOf, sorted, SUITS, type Card, type Suit } from './cards';

export const MAX_DECKS = 4;
export const DUMP_SIZE = 5;
export const MAX_SWAP = 2;

const cards = z.array(z.enum(DECK));
const config = z.object({ decks: z.int().min(1).max(MAX_DECKS) });
const action = z.union([
  z.strictObject({ color: z.enum(SUITS) }).describe('In the phase color'),
  z
    .strictObject({ order: cards })
    .describe('In the phase sort: the hand by suit (H, S, D, C), each from the ace down'),
  z.strictObject({ dump: cards }).describe(`In the phase dump: ${DUMP_SIZE} cards of the hand`),
  z
    .strictObject({ take: cards, give: cards })
    .describe(`In the phase swap: up to ${MAX_SWAP} cards of the pile, for as many of the hand`),
]);

type Action = z.infer<typeof action>;
const phaseSchema = z.enum(['color', 'sort', 'dump', 'swap', 'over']);
type Phase = z.infer<typeof phaseSchema>;

export interface State {
  decks: number;
  phase: Phase;
  /** The seats that have yet to move in this phase, in their order. */
  toMove: Seat[];
  /** The cards dealt from the first seat on, up to the first Jack. */
  jackDeal: Card[];
  chooser: Seat;
  color?: Suit;
  hands: Card[][];
  aside: Card[];
  pile: Card[];
  moves: number;
}

const viewSchema = z.strictObject({
  seat: viewerSchema,
  phase: phaseSchema,
  chooser: z.int().describe('The seat that chooses the colour'),
  color: z.enum(SUITS).optional(),
  hand: cards.describe('Your own cards'),
  pile: cards.describe('The open pile'),
  handSizes: z.array(z.int()).describe('By seat'),
});
export type View = z.infer<typeof viewSchema>;

export type Event =
  | { type: 'color'; decks: number; jackDeal: Card[]; seat: Seat; color: Suit }
  | { type: 'deal'; hands: Card[][]; aside: Card[] }
  | { type: 'phase'; phase: Phase; pile: Card[] }
  | { type: 'sort'; seat: Seat; order: Card[] }
  | { type: 'dump'; seat: Seat; dump: Card[] }
  | { type: 'swap'; seat: Seat; take: Card[]; give: Card[] }
  | { type: 'show'; hands: Card[][]; color: Suit };

export interface Colors {
  config: z.infer<typeof config>;
  state: State;
  action: Action;
  view: View;
  event: Event;
}

const NEXT_PHASE = {
  color: 'sort',
  sort: 'dump',
  dump: 'swap',
  swap: 'over',
  over: 'over',
} as const;

/** Colors. The rules deal and check; every choice, the sorting too, is a seat's. */
export const rules: Rules<Colors> = {
  name: 'colors',
  version: 1,
  seats: { min: 2, max: 4 },
  config,
  action,
  viewSchema,

  setup({ decks }, names, random) {
    const shuffled = shuffle(decks, random);
    const jackDeal = shuffled.slice(0, shuffled.findIndex(isJack) + 1);
    const chooser = (jackDeal.length - 1) % names.length;
    const hands = names.map(() => []);
    return {
      decks,
      phase: 'color',
      toMove: [chooser],
      jackDeal,
      chooser,
      hands,
      aside: [],
      pile: [],
      moves: 0,
    };
  },

  waiting,

  apply(state, { seat, action }, random) {
    if (!waiting(state).includes(seat))
      return new Refusal('NOT_YOUR_MOVE', 'another seat is to move');
    if (phaseOf(action) !== state.phase)
      return new Refusal('WRONG_PHASE', `this is the ${state.phase} phase`);
    const events = play(state, seat, action, random);
    if (events instanceof Refusal) return events;
    state.moves++;
    state.toMove = state.toMove.filter((other) => other !== seat);
    return state.toMove.length > 0 ? events : [...events, ...beginNextPhase(state)];
  },

  view: ({ phase, chooser, color, hands, pile }, viewer) => ({
    seat: viewer,
    phase,
    chooser,
    color,
    hand: viewer === 'spectator' ? [] : [...hands[viewer]!],
    pile: [...pile],
    handSizes: hands.map((hand) => hand.length),
  }),

  announce: (event) => (['deal', 'sort', 'phase'].includes(event.type) ? undefined : event),

  defaultAction({ phase, hand }) {
    if (phase === 'color') return { color: 'H' };
    if (phase === 'sort') return { order: sorted(hand) };
    return phase === 'dump' ? { dump: hand.slice(0, DUMP_SIZE) } : { take: [], give: [] };
  },

  turns: (state) => state.moves,

  outcome: ({ phase, hands, color }) =>
    phase === 'over'
      ? { status: 'won', winners: highest(hands.map((hand) => scoreOf(hand, color))) }
      : undefined,
};

function waiting({ phase, toMove }: State): Seat[] {
  return phase === 'sort' ? toMove : toMove.slice(0, 1);
}

function phaseOf(action: Action): Phase {
  if ('color' in action) return 'color';
  if ('order' in action) return 'sort';
  return 'dump' in action ? 'dump' : 'swap';
}

function shuffle(decks: number, random: Random): Card[] {
  return random.shuffled(Array.from({ length: decks }, () => DECK).flat());
}

function play(state: State, seat: Seat, action: Action, random: Random): Event[] | Refusal {
  if ('color' in action) return chooseColor(state, seat, action.color, random);
  if ('order' in action) return sort(state, seat, action.order);
  return 'dump' in action
    ? dump(state, seat, action.dump)
    : swap(state, seat, action.take, action.give);
}

function chooseColor(state: State, seat: Seat, color: Suit, random: Random): Event[] {
  const { decks, jackDeal, hands } = state;
  const shuffled = shuffle(decks, random);
  state.color = color;
  state.aside = shuffled.splice(shuffled.length - (shuffled.length % hands.length));
  state.hands = hands.map((_, to) => shuffled.filter((_card, at) => at % hands.length === to));
  return [
    { type: 'color', decks, jackDeal, seat, color },
    { type: 'deal', hands: [...state.hands], aside: state.aside },
  ];
}

function sort(state: State, seat: Seat, order: Card[]): Event[] | Refusal {
  const due = sorted(state.hands[seat]!);
  if (order.join() !== due.join())
    return new Refusal('NOT_SORTED', `this hand sorts as ${due.join(' ')}`);
  state.hands[seat] = order;
  return [{ type: 'sort', seat, order }];
}

function dump(state: State, seat: Seat, dumped: Card[]): Event[] | Refusal {
  const kept = without(state.hands[seat]!, dumped);
  if (dumped.length !== DUMP_SIZE) return new Refusal('DUMP_SIZE', `a dump is ${DUMP_SIZE} cards`);
  if (!kept) return notInHand(state, seat);
  state.hands[seat] = kept;
  state.pile = [...state.pile, ...dumped];
  return [{ type: 'dump', seat, dump: dumped }];
}

function swap(state: State, seat: Seat, take: Card[], give: Card[]): Event[] | Refusal {
  const [kept, left] = [without(state.hands[seat]!, give), without(state.pile, take)];
  if (take.length > MAX_SWAP || take.length !== give.length) {
    return new Refusal('SWAP_SIZE', `a swap takes up to ${MAX_SWAP} cards, and puts back as many`);
  }
  if (!left) return new Refusal('NOT_IN_PILE', `the open pile is ${state.pile.join(' ')}`);
  if (!kept) return notInHand(state, seat);
  state.hands[seat] = sorted([...kept, ...take]);
  state.pile = [...left, ...give];
  return [{ type: 'swap', seat, take, give }];
}

function notInHand({ hands }: State, seat: Seat): Refusal {
  return new Refusal('NOT_IN_HAND', `the hand is ${hands[seat]!.join(' ')}`);
}

function beginNextPhase(state: State): Event[] {
  const { hands, chooser, pile } = state;
  const phase = (state.phase = NEXT_PHASE[state.phase]);
  const begun: Event = { type: 'phase', phase, pile };
  if (phase === 'over') return [begun, { type: 'show', hands, color: state.color! }];
  const first = phase === 'sort' ? 0 : chooser;
  state.toMove = hands.map((_, at) => (first + at) % hands.length);
  return [begun];
}

import { counted, noWinner, sum, type Append, type Finished, type PartOf } from '@cairn/engine';
import { BLACK_BAGS, WHITE_BAGS } from './bags';
import type { Pebbles, State } from './rules';

const fileOf = (name: string): string => `${name}_output.txt`;
const listed = (hand: readonly number[]): string => hand.join(', ');
const drawn = (weight: number, pair: number): string => moveText('draw', weight, BLACK_BAGS[pair]!);
const discarded = (weight: number, pair: number): string =>
  moveText('discard', weight, WHITE_BAGS[pair]!);

/** A draw or a discard in the words of the output files, without the player's name. */
export function moveText(type: 'draw' | 'discard', weight: number, bag: string): string {
  return type === 'draw'
    ? `has drawn a ${weight} from bag ${bag}`
    : `has discarded a ${weight} to bag ${bag}`;
}

function writeMove(name: string, move: string, hand: readonly number[], append: Append): void {
  append(fileOf(name), `${name} ${move}\n${name} hand is ${listed(hand)}\n`);
}

function winnerOf({ header, end }: Finished<State>): string | undefined {
  return end.winners.map((seat) => header.seats[seat]!.name)[0];
}

/** Each player has an output file, in the exercise's wording. */
export const files: PartOf<Pebbles, 'files'> = {
  names: (names) => names.map(fileOf),

  writeEvent(event, names, append) {
    if (event.type === 'refill') return;
    const { pair, hand } = event;
    const name = names[event.seat]!;
    if (event.type === 'deal') {
      hand.forEach((weight, at) =>
        writeMove(name, drawn(weight, pair), hand.slice(0, at + 1), append),
      );
    } else {
      writeMove(
        name,
        (event.type === 'draw' ? drawn : discarded)(event.weight, pair),
        hand,
        append,
      );
    }
  },

  writeEnd(match, append) {
    const winner = winnerOf(match);
    const result = winner ? `${winner} has won` : 'no winner';
    for (const { name } of match.header.seats) {
      append(fileOf(name), name === winner ? `${result}\n` : `${name} stops: ${result}\n`);
    }
  },
};

export const text: PartOf<Pebbles, 'text'> = {
  tell(event, names) {
    if (event.type === 'refill') {
      return `bag ${WHITE_BAGS[event.pair]} is emptied into bag ${BLACK_BAGS[event.pair]}`;
    }
    const name = names[event.seat];
    if (event.type === 'discard') return `${name} ${discarded(event.weight, event.pair)}`;
    const move =
      event.type === 'deal'
        ? `has drawn a first hand from bag ${BLACK_BAGS[event.pair]}`
        : drawn(event.weight, event.pair);
    return `${name} ${move}: ${listed(event.hand)} (weight ${sum(event.hand)})`;
  },

  summary(match) {
    const { end, state } = match;
    const winning = end.winners.map((seat) => state.players[seat]!.hand)[0];
    return [
      winning ? `${winnerOf(match)} has won` : noWinner(end),
      ...(winning ? [`  hand:   ${listed(winning)}`] : []),
      `  after:  ${counted(end.turns, 'turn')}`,
    ].join('\n');
  },

  json: ({ header, state: { players, pairs } }) => ({
    players: players.map(({ hand, turns }, seat) => ({
      name: header.seats[seat]!.name,
      hand,
      turns,
    })),
    bags: Object.fromEntries([
      ...pairs.map(({ pebbles, black }, pair) => [BLACK_BAGS[pair], pebbles.slice(0, black)]),
      ...pairs.map(({ pebbles, black }, pair) => [WHITE_BAGS[pair], pebbles.slice(black)]),
    ]),
  }),
};

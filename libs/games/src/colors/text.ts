import { counted, highest, listNames, noWinner, sum, type PartOf } from '@cairn/engine';
import { scoreOf, SUIT_NAMES, suitOf, SUITS, valueOf, type Card, type Suit } from './cards';
import type { Colors, Event } from './rules';

const SCORE_FILE = 'score.txt';
const CARDS_PER_LINE = 20;

const listed = (cards: readonly Card[]): string => cards.join(' ') || 'none';

/** A label, and under it the cards in lines that a person can count. */
function block(label: string, cards: readonly Card[]): string {
  const lines = [`  ${label} (${counted(cards.length, 'card')})`];
  for (let from = 0; from < cards.length; from += CARDS_PER_LINE) {
    lines.push(`    ${listed(cards.slice(from, from + CARDS_PER_LINE))}`);
  }
  return lines.join('\n');
}

function tellScore(name: string, hand: readonly Card[], color: Suit): string {
  const subtotals: number[] = [];
  const lines = SUITS.flatMap((suit) => {
    const cards = hand.filter((card) => suitOf(card) === suit);
    if (cards.length === 0) return [];
    const values = cards.map(valueOf);
    subtotals.push(scoreOf(cards, color));
    const doubled = suit === color ? `, twice = ${subtotals.at(-1)}` : '';
    return [
      `    ${SUIT_NAMES[suit].padEnd(10)}${listed(cards)}`,
      `    ${' '.repeat(10)}${values.join(' + ')} = ${sum(values)}${doubled}`,
    ];
  });
  return [
    `  ${name}`,
    ...lines,
    `    ${'Score'.padEnd(10)}${subtotals.join(' + ')} = ${sum(subtotals)}`,
  ].join('\n');
}

/** The wording of `score.txt` is fixed, so that file has a `list` of its own. */
function tellWinners(
  names: readonly string[],
  scores: number[],
  list: (winners: string[]) => string = listNames,
): string {
  const winners = highest(scores).map((seat) => names[seat]!);
  return `${list(winners)} ${winners.length > 1 ? 'share the win' : 'has won'} with ${Math.max(...scores)}`;
}

function tell(event: Event, names: readonly string[]): string {
  switch (event.type) {
    case 'color':
      return [
        `Colors with ${counted(event.decks, 'deck')}, for ${names.join(', ')}`,
        '\n1. Dealing until a Jack falls',
        ...event.jackDeal.map((card, at) => `  ${names[at % names.length]} gets ${card}`),
        `  ${names[event.seat]} picks ${SUIT_NAMES[event.color]} as the colour`,
      ].join('\n');
    case 'deal':
      return [
        '\n2. The hands as dealt',
        ...event.hands.map((hand, seat) => block(names[seat]!, hand)),
        `  Set aside: ${listed(event.aside)}`,
      ].join('\n');
    case 'phase': {
      const pile = `  The open pile: ${listed(event.pile)}`;
      if (event.phase === 'sort') return '\n3. The hands as sorted';
      if (event.phase === 'dump') return '\n4. Dumps';
      if (event.phase === 'swap') return `${pile}\n\n5. Swaps`;
      return `${pile}\n\n6. Final hands and scores (J 11, Q 12, K 13, A 14; the colour counts twice)`;
    }
    case 'sort':
      return block(names[event.seat]!, event.order);
    case 'dump':
      return `  ${names[event.seat]} dumps ${listed(event.dump)}`;
    case 'swap':
      if (event.take.length === 0) return `  ${names[event.seat]} swaps nothing`;
      return `  ${names[event.seat]} takes ${listed(event.take)} and puts back ${listed(event.give)}`;
    case 'show':
      return event.hands.map((hand, seat) => tellScore(names[seat]!, hand, event.color)).join('\n');
  }
}

/** `score.txt` tells the whole match. */
export const files: PartOf<Colors, 'files'> = {
  names: () => [SCORE_FILE],
  writeEvent: (event, names, append) => append(SCORE_FILE, `${tell(event, names)}\n`),
  writeEnd({ header, state: { hands, color }, end }, append) {
    const names = header.seats.map((seat) => seat.name);
    const scores = hands.map((hand) => scoreOf(hand, color));
    const list = (winners: string[]): string => winners.join(' and ');
    append(
      SCORE_FILE,
      `\n${end.status === 'won' ? tellWinners(names, scores, list) : noWinner(end)}\n`,
    );
  },
};

export const text: PartOf<Colors, 'text'> = {
  tell,

  summary({ header, state: { hands, color }, end }) {
    if (end.status !== 'won') return noWinner(end);
    const names = header.seats.map((seat) => seat.name);
    const scores = hands.map((hand) => scoreOf(hand, color));
    const width = Math.max(...names.map((name) => name.length));
    const ranking = [...scores.entries()]
      .sort(([, one], [, other]) => other - one)
      .map(
        ([seat, score]) =>
          `  ${1 + scores.filter((other) => other > score).length}. ${names[seat]!.padEnd(width)}  ${score}`,
      );
    return [tellWinners(names, scores), ...ranking, `  colour: ${SUIT_NAMES[color!]}`].join('\n');
  },

  json: ({ header, state: { hands, color } }) => ({
    color: color ?? null,
    players: hands.map((hand, seat) => ({
      name: header.seats[seat]!.name,
      hand,
      score: scoreOf(hand, color),
    })),
  }),
};

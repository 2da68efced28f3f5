import type { StrategyOf } from '@cairn/engine';
import { pointsOf, sorted, SUITS, type Card } from './cards';
import { DUMP_SIZE, MAX_SWAP, type Colors } from './rules';

const best: StrategyOf<Colors> = ({ phase, hand, pile, color }, _memory, random) => {
  if (phase === 'color') return { action: { color: random.pick(SUITS) } };
  if (phase === 'sort') return { action: { order: sorted(hand) } };

  const points = (card: Card): number => pointsOf(card, color);
  const leastFirst = hand.toSorted((one, other) => points(one) - points(other));
  if (phase === 'dump') return { action: { dump: leastFirst.slice(0, DUMP_SIZE) } };
  const take = pile
    .toSorted((one, other) => points(other) - points(one))
    .slice(0, MAX_SWAP)
    .filter((card, at) => points(card) > points(leastFirst[at]!));
  return { action: { take, give: leastFirst.slice(0, take.length) } };
};

const random: StrategyOf<Colors> = ({ phase, hand, pile }, _memory, random) => {
  if (phase === 'color') return { action: { color: random.pick(SUITS) } };
  if (phase === 'sort') return { action: { order: sorted(hand) } };

  const some = (cards: Card[], count: number): Card[] => random.shuffled(cards).slice(0, count);
  if (phase === 'dump') return { action: { dump: some(hand, DUMP_SIZE) } };
  const count = random.below(MAX_SWAP + 1);
  return { action: { take: some(pile, count), give: some(hand, count) } };
};

export const strategies = { best, random };

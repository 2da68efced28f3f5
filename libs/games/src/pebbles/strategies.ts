import { sum, type StrategyOf } from '@cairn/engine';
import { WINNING_WEIGHT } from './bags';
import type { Pebbles, View } from './rules';

const random: StrategyOf<Pebbles> = ({ hand }, _memory, random) => ({
  action: { discard: random.pick(hand) },
});

const greedy: StrategyOf<Pebbles> = ({ hand }) => ({ action: { discard: greedyDiscard(hand) } });

function greedyDiscard(hand: readonly number[]): number {
  return sum(hand) > WINNING_WEIGHT ? Math.max(...hand) : Math.min(...hand);
}

/** `odds` is stuck after this many turns. It then has a small chance, each turn, of a burst of random discards. */
const STUCK_AFTER_DRY_TURNS = 30;
const STUCK_AFTER_TURNS = 120;
const BURST_PERCENT = 3;
const BURST_TURNS = 20;

/** The turns in a row in which no single draw could win, the turns since the last burst, and the turns left of a burst. */
type OddsMemory = [dryTurns: number, turns: number, burstLeft: number];

/** Discards the pebble that is most likely to be replaced by a winning one. When it is stuck, it discards at random. */
const odds: StrategyOf<Pebbles, OddsMemory> = (view, memory = [0, 0, 0], random) => {
  const [dryTurns, turns, burstLeft] = memory;
  const stuck = dryTurns >= STUCK_AFTER_DRY_TURNS || turns >= STUCK_AFTER_TURNS;
  const burst = stuck && random.below(100) < BURST_PERCENT ? BURST_TURNS : burstLeft;
  if (burst > 0) return { action: { discard: random.pick(view.hand) }, memory: [0, 0, burst - 1] };

  const best = bestOdds(view);
  return {
    action: { discard: best ?? greedyDiscard(view.hand) },
    memory: [best === undefined ? dryTurns + 1 : 0, turns + 1, 0],
  };
};

/** The pebble whose winning replacement was most common in the starting bags, if any has one. A tie goes to the heaviest. */
function bestOdds({ hand, bags }: View): number | undefined {
  const shortBy = WINNING_WEIGHT - sum(hand);
  let best: number | undefined;
  let bestCount = 0;
  for (const weight of hand) {
    const need = shortBy + weight;
    if (need < 1) continue;
    const count = bags.reduce((total, bag) => total + (bag.light[need] ?? 0), 0);
    if (count > bestCount || (count === bestCount && weight > (best ?? Infinity))) {
      best = weight;
      bestCount = count;
    }
  }
  return best;
}

export const strategies = { odds, greedy, random };

import { sum, type Strategy } from '@cairn/engine';
import { WINNING_WEIGHT } from './bags';
import type { Pebbles, View } from './rules';

const random: Strategy<Pebbles> = ({ hand }, _memory, random) => ({
  action: { discard: random.pick(hand) },
});

const greedy: Strategy<Pebbles> = ({ hand }) => ({ action: { discard: greedyDiscard(hand) } });

function greedyDiscard(hand: readonly number[]): number {
  return sum(hand) > WINNING_WEIGHT ? Math.max(...hand) : Math.min(...hand);
}

/** When `odds` counts itself stuck, and how it shakes its hand loose. */
const STUCK_AFTER_DRY_TURNS = 30;
const STUCK_AFTER_TURNS = 120;
const BURST_PERCENT = 3;
const BURST_TURNS = 20;

/** Turns running with no need in the bags; turns since the last burst; what is left of a burst. */
type OddsMemory = [dryTurns: number, turns: number, burstLeft: number];

/** Discards the pebble likeliest to be replaced by a winning one, and at random when stuck. */
const odds: Strategy<Pebbles, OddsMemory> = (view, memory = [0, 0, 0], random) => {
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

/** The pebble whose need is commonest in the starting bags (the heaviest on a tie), if any is. */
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

export const strategies = new Map<string, Strategy<Pebbles>>([
  ['odds', odds],
  ['greedy', greedy],
  ['random', random],
]);

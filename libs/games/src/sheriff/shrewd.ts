import { sum, type StrategyOf } from '@cairn/engine';
import { copies, goodOf, isLegal, type Card } from './goods';
import {
  BAG_SIZE,
  COINS_TO_INSPECT,
  type ClosedBag,
  type Packing,
  type Sheriff,
  type Treating,
  type View,
} from './rules';
import { profit } from './score';

/** What a sheriff pays for each card of an honest bag that it opens, and a rough share of a title. */
const LEGAL_EXTRA = 2;

interface Memory {
  /** How far each seat can be trusted as sheriff: the number of our false bags that it let through, minus twice the number that it opened. */
  trust: number[];
  /** Our last false bag: who was sheriff, and the size that our stall has if the bag got through. The next view shows whether it did. */
  sent?: { sheriff: number; stall: number };
}

const worth = (card: Card): number => profit([card, ...goodOf(card).bonus]);

function packHonestly({ hand }: View): Packing {
  const gain = (good: Card): number => copies(hand, good) * (worth(good) + LEGAL_EXTRA);
  const [declare = 0] = hand.filter(isLegal).sort((one, other) => gain(other) - gain(one));
  return { bag: hand.filter((card) => card === declare).slice(0, BAG_SIZE), declare, bribe: 0 };
}

/** Packs the most valuable cards and offers the smallest bribe. It declares the good that would lose least in an inspection. */
function smuggle(view: View): Packing {
  const bag = view.hand.toSorted((one, other) => worth(other) - worth(one)).slice(0, BAG_SIZE);
  const { declare } = packHonestly({ ...view, hand: bag });
  return { bag, declare, bribe: view.players[view.seat as number]!.coins > 0 ? 1 : 0 };
}

/** Treats one bag in each move, so that it always knows whether it can afford the next inspection. */
function treat({ players, sheriff }: View, { merchant, size, bribe }: ClosedBag): Treating {
  // A large bag or a bribe suggests a lie: few hands have five cards of a kind, and honest merchants need not pay.
  const isSuspect = size > 4 || bribe > 0 || players[merchant]!.contraband > 0;
  if (isSuspect && players[sheriff]!.coins >= COINS_TO_INSPECT)
    return { merchant, treatment: 'inspect' };
  return { merchant, treatment: bribe > 0 ? 'bribe' : 'wave' };
}

/** Smuggles once past each sheriff. It keeps smuggling past those who let it through, and is honest with the others. */
export const shrewd: StrategyOf<Sheriff, Memory> = (view, memory) => {
  const { players, sheriff, stall, bags } = view;
  const trust = [...(memory?.trust ?? players.map(() => 0))];
  if (memory?.sent) trust[memory.sent.sheriff]! += stall.length === memory.sent.stall ? 1 : -2;
  if (bags[0]) return { action: { treat: [treat(view, bags[0])] }, memory: { trust } };

  const isPoor = players[sheriff]!.coins < COINS_TO_INSPECT;
  const [honest, smuggled] = [packHonestly(view), smuggle(view)];
  const isWorthIt = sum(smuggled.bag.map(worth)) > sum(honest.bag.map(worth));
  if (!isWorthIt || (trust[sheriff]! < 0 && !isPoor)) return { action: honest, memory: { trust } };
  const sent = isPoor ? undefined : { sheriff, stall: stall.length + smuggled.bag.length };
  return { action: smuggled, memory: { trust, sent } };
};

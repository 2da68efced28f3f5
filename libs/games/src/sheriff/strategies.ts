import { without, type StrategyOf } from '@cairn/engine';
import { APPLE, copies, goodOf, inValueOrder, isLegal, type Card } from './goods';
import {
  BAG_SIZE,
  COINS_TO_INSPECT,
  leastGain,
  type ClosedBag,
  type Packing,
  type Sheriff,
  type Treating,
  type View,
} from './rules';
import { shrewd } from './shrewd';

/** The penalty for one illegal card, which a cautious merchant wants to be able to pay. */
const COINS_TO_SMUGGLE = 4;
const [SMALL_BRIBE, LARGE_BRIBE] = [5, 10];

/** What a sheriff intends to do with a bag. `check` means to inspect it if the sheriff can afford that, and otherwise to wave it through. */
type Intent = [bag: ClosedBag, intent: 'check' | 'bribe' | 'wave'];

const coinsOf = ({ players, seat }: View): number => players[seat as number]!.coins;
const illegalIn = (cards: readonly Card[]): Card[] =>
  inValueOrder(cards.filter((card) => !isLegal(card)));

function packBasic(view: View): Packing {
  const { hand } = view;
  const [commonest] = inValueOrder(hand.filter(isLegal)).sort(
    (one, other) => copies(hand, other) - copies(hand, one),
  );
  if (commonest !== undefined) {
    return {
      bag: hand.filter((card) => card === commonest).slice(0, BAG_SIZE),
      declare: commonest,
      bribe: 0,
    };
  }
  return {
    bag: coinsOf(view) >= COINS_TO_SMUGGLE ? illegalIn(hand).slice(0, 1) : [],
    declare: APPLE,
    bribe: 0,
  };
}

function packGreedy(view: View): Packing {
  const packing = packBasic(view);
  const { bag } = packing;
  if (view.round % 2 === 1 || bag.length === BAG_SIZE || coinsOf(view) < COINS_TO_SMUGGLE)
    return packing;
  return { ...packing, bag: [...bag, ...illegalIn(without(view.hand, bag)!).slice(0, 1)] };
}

function packBribed(view: View): Packing {
  const coins = coinsOf(view);
  if (view.hand.every(isLegal) || coins <= SMALL_BRIBE) return packBasic(view);

  const bag: Card[] = [];
  let risk = 0;
  for (const card of inValueOrder(view.hand)) {
    const { penalty } = goodOf(card);
    if (bag.length === BAG_SIZE || risk + penalty >= coins) continue;
    bag.push(card);
    risk += penalty;
  }
  return { bag, declare: APPLE, bribe: illegalIn(bag).length > 2 ? LARGE_BRIBE : SMALL_BRIBE };
}

function treatBasic({ bags }: View): Intent[] {
  return bags.map((bag) => [bag, 'check']);
}

function treatGreedy({ bags }: View): Intent[] {
  return bags.map((bag) => [bag, bag.bribe > 0 ? 'bribe' : 'check']);
}

function treatBribed({ sheriff, players, bags }: View): Intent[] {
  const sides = new Set([players.length - 1, 1].map((step) => (sheriff + step) % players.length));
  const neighbours = [...sides].flatMap((seat) => bags.filter(({ merchant }) => merchant === seat));
  return [
    ...neighbours.map((bag): Intent => [bag, 'check']),
    ...without(bags, neighbours)!.map((bag): Intent => [bag, bag.bribe > 0 ? 'bribe' : 'wave']),
  ];
}

/** Turns intents into treatments. It stops at the first one that depends on what an earlier inspection finds. */
function asFarAsSure(intents: Intent[], coins: number): Treating[] {
  const treat: Treating[] = [];
  let surely = coins;
  for (const [bag, intent] of intents) {
    const canInspect = surely >= COINS_TO_INSPECT;
    if (intent === 'check' && !canInspect && treat.some(({ treatment }) => treatment === 'inspect'))
      break;
    const treatment = intent !== 'check' ? intent : canInspect ? 'inspect' : 'wave';
    treat.push({ merchant: bag.merchant, treatment });
    surely += leastGain(treatment, bag);
  }
  return treat;
}

function strategy(
  pack: (view: View) => Packing,
  intend: (view: View) => Intent[],
): StrategyOf<Sheriff> {
  return (view) => ({
    action: view.bags.length > 0 ? { treat: asFarAsSure(intend(view), coinsOf(view)) } : pack(view),
  });
}

/** The course's three strategies, and one of our own. */
export const strategies: Record<string, StrategyOf<Sheriff>> = {
  basic: strategy(packBasic, treatBasic),
  greedy: strategy(packGreedy, treatGreedy),
  bribed: strategy(packBribed, treatBribed),
  shrewd,
};

export const strategyAliases = { bribe: 'bribed' };

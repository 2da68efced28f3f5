// A bot for Sheriff of Nottingham: cairn play sheriff --strategy ./starter.mjs,basic,greedy,bribed
// `cairn describe sheriff` says what is in the view, and what an action may be.
export default function starter(view, memory = { turns: 0 }, random) {
  const action = view.bags.length > 0 ? asSheriff(view, random) : asMerchant(view);
  // Whatever it prints is kept in the output folder.
  console.error(`move ${memory.turns}:`, JSON.stringify(action));
  return { action, memory: { turns: memory.turns + 1 } };
}

/** Packs its commonest legal good, and says so. */
function asMerchant({ hand }) {
  const copiesOf = (good) => hand.filter((card) => card === good).slice(0, 8);
  const legal = hand.filter((card) => card < 10);
  const [declare = 0] = legal.sort((one, other) => copiesOf(other).length - copiesOf(one).length);
  return { bag: copiesOf(declare), declare, bribe: 0 };
}

/** Opens every bag that comes with a bribe, and one in four of the rest. It is asked again for the next bag. */
function asSheriff({ bags: [bag], players, seat }, random) {
  const isSuspect = bag.bribe > 0 || random.below(4) === 0;
  const treatment = isSuspect && players[seat].coins >= 16 ? 'inspect' : 'wave';
  return { treat: [{ merchant: bag.merchant, treatment }] };
}

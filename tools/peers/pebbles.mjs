// One set of rules for both peers, in plain data because boardgame.io's state must be JSON.

/** @typedef {{ black: number[], white: number[] }} Pair */
/** @typedef {{ hand: number[], pair: number }} Player `pair` is the one last drawn from. */
/** @typedef {{ pairs: Pair[], players: Player[] }} Table */
/** @typedef {() => number} Random From 0 up to, but not including, 1. */

export const SEATS = 4;
const PAIRS = 3;
const HAND_SIZE = 10;
const WINNING_WEIGHT = 100;

/** The bag of Cairn's own benchmark: every pebble is too heavy to win with. */
const BAG = Array.from({ length: 100 }, (_, at) => WINNING_WEIGHT + 1 + at);

/**
 * @param {number} limit
 * @param {Random} random
 * @returns {number}
 */
const below = (limit, random) => Math.floor(random() * limit);

/**
 * The bots' whole strategy.
 * @returns {number} A place in the hand.
 */
export const randomSlot = () => below(HAND_SIZE, Math.random);

/**
 * A pair has more pebbles than all the hands can hold, so there is always one to draw.
 * @param {Pair} pair
 * @param {Random} random
 * @returns {number}
 */
function draw(pair, random) {
  const { black } = pair;
  const at = below(black.length, random);
  const weight = black[at];
  // A splice would move half the bag, each pebble through a proxy in boardgame.io.
  black[at] = black[black.length - 1];
  black.pop();
  if (black.length === 0) [pair.black, pair.white] = [pair.white, []];
  return weight;
}

/**
 * @param {Random} random
 * @returns {Table} With every hand dealt.
 */
export function setUp(random) {
  const pairs = Array.from({ length: PAIRS }, () => ({ black: [...BAG], white: [] }));
  const players = Array.from({ length: SEATS }, () => {
    const pair = below(PAIRS, random);
    return { pair, hand: Array.from({ length: HAND_SIZE }, () => draw(pairs[pair], random)) };
  });
  return { pairs, players };
}

/**
 * Discards the pebble in `slot`, and draws another into its place.
 * @param {Table} table
 * @param {number} seat
 * @param {unknown} slot As the client sent it.
 * @param {Random} random
 * @returns {{ drawn: number, won: boolean } | undefined} Nothing if the move is refused.
 */
export function takeTurn({ pairs, players }, seat, slot, random) {
  if (!Number.isInteger(slot) || slot < 0 || slot >= HAND_SIZE) return undefined;
  const player = players[seat];
  const { hand } = player;
  pairs[player.pair].white.push(hand[slot]);
  player.pair = below(PAIRS, random);
  const drawn = draw(pairs[player.pair], random);
  hand[slot] = drawn;
  // Nobody can win, but Cairn checks for a win on every turn, so the peers do too.
  return { drawn, won: hand.reduce((total, weight) => total + weight, 0) === WINNING_WEIGHT };
}

import { bagSizesIn, handIn, itemIn, type Stored } from './stored';

const upTo = (count: number): number[] => [...Array(count).keys()];
const sameItems = (one: unknown[], other: unknown[]): boolean =>
  one.map(String).sort().join() === other.map(String).sort().join();

/** Removes each item from a list, and returns whether all were there. */
function takeOut(list: unknown[], items: unknown[]): boolean {
  return items.every((item) => list.includes(item) && list.splice(list.indexOf(item), 1));
}

/** Each hand follows from its logged draws and discards, and the hands and bags together hold the original pebbles. */
function pebbles(match: Stored): string | undefined {
  const hands = match.header.seats.map((): number[] => []);
  for (const {
    seat,
    turn,
    action,
    chance: [, ...drawn],
  } of match.moves) {
    if (!takeOut(hands[seat]!, 'discard' in action ? [action['discard']] : []))
      return `seat ${seat} discards a pebble at turn ${turn} that it does not hold`;
    hands[seat]!.push(...drawn);
  }
  if (hands.some((hand, seat) => hand.length !== 10 || !sameItems(hand, handIn(match, seat))))
    return 'a stored hand is not the ten pebbles that its moves leave';
  const bagged = bagSizesIn(match).flatMap((size, pair) =>
    upTo(size).map((at) => itemIn(match, 'XYZ'[pair]!, at)),
  );
  return sameItems([...bagged, ...hands.flat()], (match.header.config['bags'] as number[][]).flat())
    ? undefined
    : 'a pebble has been created or lost';
}

/** Two monsters are dead for each city that has fallen, and each living monster is alone in a standing city. */
function monsters(match: Stored): string | undefined {
  const { map, monsters: count } = match.header.config as {
    map: { names: string[] };
    monsters: number;
  };
  const alive = upTo(count)
    .map((at) => at + 1)
    .filter((monster) => itemIn(match, 'monsters', 4 * monster + 2) === 0);
  const fallen = upTo(map.names.length).filter(
    (city) => itemIn(match, 'cities', 8 * city + 5) === -1,
  );
  if (alive.length + 2 * fallen.length !== count)
    return `${alive.length} monsters live and ${fallen.length} cities fell, of ${count} monsters`;
  const lost = alive.find(
    (monster) =>
      itemIn(match, 'cities', 8 * itemIn(match, 'monsters', 4 * monster) + 4) !== monster,
  );
  return lost === undefined ? undefined : `monster ${lost} is not in its city`;
}

/** Every card is dealt once, and moves only from where it is. */
function colors({ moves, header }: Stored): string | undefined {
  const hands = new Map<number, string[]>();
  const pile: string[] = [];
  for (const { seat, action } of moves) {
    const {
      order,
      dump = [],
      take = [],
      give = [],
    } = action as Record<string, string[] | undefined>;
    if (order) hands.set(seat, [...order]);
    const hand = hands.get(seat) ?? [];
    if (!takeOut(hand, [...dump, ...give]) || !takeOut(pile, take))
      return `seat ${seat} moves a card that is not there`;
    pile.push(...dump, ...give);
    hand.push(...take);
  }
  const cards = [...pile, ...[...hands.values()].flat()];
  const dealt = 52 - (52 % header.seats.length);
  return cards.length === dealt && new Set(cards).size === dealt
    ? undefined
    : 'a card has been created or lost';
}

/** In each turn, every merchant packs one bag and the sheriff handles it once. If the deck is known, the bag must come from the next ten cards. */
function sheriff({ moves, header }: Stored): string | undefined {
  const { rounds, deck } = header.config as { rounds: number; deck?: number[] };
  const players = header.seats.length;
  const packs = moves.filter(({ action }) => 'bag' in action);
  const treated = moves.flatMap(
    ({ action }) => (action['treat'] as { merchant: number }[] | undefined) ?? [],
  );
  if (packs.length !== rounds * players * (players - 1) || treated.length !== packs.length)
    return 'a bag has been created or lost';
  for (const turn of upTo(rounds * players)) {
    const merchants = upTo(players).filter((seat) => seat !== turn % players);
    const [from, to] = [turn * merchants.length, (turn + 1) * merchants.length];
    if (
      !sameItems(
        packs.slice(from, to).map(({ seat }) => seat),
        merchants,
      ) ||
      !sameItems(
        treated.slice(from, to).map(({ merchant }) => merchant),
        merchants,
      )
    )
      return `in turn ${turn}, not every merchant has one bag`;
    for (const { seat, action } of deck ? packs.slice(from, to) : []) {
      const dealtAt = 10 * (from + merchants.indexOf(seat));
      if (!takeOut(deck!.slice(dealtAt, dealtAt + 10), action['bag'] as number[]))
        return `seat ${seat} packs a card that it was not dealt`;
    }
  }
  return undefined;
}

/** Describes any pebble, card or monster that a finished match has created or lost. Two Thirds has nothing to conserve. */
export function unconserved(match: Stored): string | undefined {
  return new Map(Object.entries({ pebbles, monsters, colors, sheriff })).get(match.header.game)?.(
    match,
  );
}

import { useState } from 'react';

export interface Selection<Item> {
  items: Item[];
  has(at: number): boolean;
  toggle(at: number): void;
}

/** A selection from a list. Items are chosen by position, since a hand may hold two copies of a card. */
export function useSelection<Item>(list: readonly Item[]): Selection<Item> {
  const [chosen, setChosen] = useState<number[]>([]);
  return {
    items: chosen.flatMap((at) => list.slice(at, at + 1)),
    has: (at) => chosen.includes(at),
    toggle: (at) =>
      setChosen(chosen.includes(at) ? chosen.filter((other) => other !== at) : [...chosen, at]),
  };
}

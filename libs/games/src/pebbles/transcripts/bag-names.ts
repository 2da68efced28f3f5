import { BLACK_BAGS, WHITE_BAGS } from '../bags';

const BLACK: readonly string[] = BLACK_BAGS;
const WHITE: readonly string[] = WHITE_BAGS;

/** Some programs number their bags, from 0 or from 1. Such a bag is called `black 1` or `white 1` here. */
const NUMBERED_BLACK = /^black ([0-3])$/;

/** Which of the three pairs a black bag belongs to, or -1 for any other bag. */
export function pairOf(bag: string): number {
  const number = NUMBERED_BLACK.exec(bag)?.[1];
  return number === undefined ? BLACK.indexOf(bag) : Number(number) % BLACK.length;
}

/** The white bag that takes the discard after a draw from this one, if this is a black bag. */
export function partnerOf(bag: string): string | undefined {
  return NUMBERED_BLACK.test(bag) ? bag.replace('black', 'white') : WHITE[BLACK.indexOf(bag)];
}

export function isWhite(bag: string): boolean {
  return WHITE.includes(bag) || /^white [0-3]$/.test(bag);
}

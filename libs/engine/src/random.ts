import { sha256 } from '@noble/hashes/sha2';
import { utf8ToBytes } from '@noble/hashes/utils';

/** A generator's whole state: four unsigned 32-bit words. */
export type RandomState = [number, number, number, number];

const TWO_TO_32 = 2 ** 32;

/** A seeded generator. Use it for all chance, so that a seed fixes the match. */
export interface RandomSource {
  /** A whole number from 0 to `bound - 1`. */
  below(bound: number): number;
  /** One of the items, each with equal chance. */
  pick<Item>(items: readonly Item[]): Item;
  /** The items in a new list, with every order equally likely. */
  shuffled<Item>(items: readonly Item[]): Item[];
}

/**
 * The sfc32 generator. It is fast and even, but not cryptographic.
 * `libs/store/src/lua/random.lua` gives the same numbers from the same state.
 */
export class Random implements RandomSource {
  private a: number;
  private b: number;
  private c: number;
  private counter: number;

  constructor(state: RandomState) {
    this.a = state[0] | 0;
    this.b = state[1] | 0;
    this.c = state[2] | 0;
    this.counter = state[3] | 0;
  }

  /** Each purpose gets an independent generator, so the numbers of one reveal nothing about another's. */
  static fromSeed(seed: string, purpose: string): Random {
    const digest = new DataView(sha256(utf8ToBytes(`${purpose}:${seed}`)).buffer);
    return new Random([0, 4, 8, 12].map((offset) => digest.getUint32(offset)) as RandomState);
  }

  get state(): RandomState {
    return [this.a >>> 0, this.b >>> 0, this.c >>> 0, this.counter >>> 0];
  }

  /** The next unsigned 32-bit word. */
  next(): number {
    const word = (this.a + this.b + this.counter) | 0;
    this.counter = (this.counter + 1) | 0;
    this.a = this.b ^ (this.b >>> 9);
    this.b = (this.c + (this.c << 3)) | 0;
    this.c = (((this.c << 21) | (this.c >>> 11)) + word) | 0;
    return word >>> 0;
  }

  /** Words that would favour low numbers are drawn again. */
  below(bound: number): number {
    if (!(bound >= 1 && bound <= TWO_TO_32)) throw new RangeError(`Cannot draw below ${bound}.`);
    for (;;) {
      const word = this.next();
      // The word lies in a run of `bound` numbers, which must be whole. V8 is slow at `%` on 32 bits.
      const runStart = Math.floor(word / bound) * bound;
      if (runStart + bound <= TWO_TO_32) return word - runStart;
    }
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)]!;
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const list = [...items];
    for (let last = list.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [list[last], list[other]] = [list[other]!, list[last]!];
    }
    return list;
  }
}

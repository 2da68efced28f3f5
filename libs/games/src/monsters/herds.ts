import type { Call, Seat } from '@cairn/engine';
import { Heap } from 'heap-js';

/** A monster's next move. If two are due at the same time, the one with the lower `order` was planned first and goes first. */
export type Planned = [dueAtMs: number, order: number, monster: number];

/** The planned moves of one herd, as a binary heap with the next at index 0. */
export type Herd = Planned[];

export function sooner(one: Planned, other: Planned): number {
  return one[0] - other[0] || one[1] - other[1];
}

/** Monster 1 belongs to the first herd, monster 2 to the second, and so on round the herds. */
export function herdOf(monster: number, herds: readonly Herd[]): Seat {
  return (monster - 1) % herds.length;
}

/** Orders a list of plans as a heap, which is much quicker than adding them one at a time. */
export function makeHeap(herd: Herd): void {
  Heap.heapify(herd, sooner);
}

export function addPlan(herd: Herd, plan: Planned): void {
  Heap.heappush(herd, plan, sooner);
}

export function dropNext(herd: Herd): void {
  Heap.heappop(herd, sooner);
}

/** Schedules the herds on a simulated clock. It always yields the herd whose next move is due first, with that time. */
export function* inOrderOfTime(herds: readonly Herd[]): Generator<Call> {
  const fronts = new Heap(sooner);
  fronts.init(herds.flatMap((herd) => herd.slice(0, 1)));
  for (let front; (front = fronts.peek());) {
    const seat = herdOf(front[2], herds);
    const herd = herds[seat]!;
    // Otherwise that monster has been killed, and the herd's next move is a later one.
    if (herd[0] === front) yield { seats: [seat], atMs: front[0] };
    if (herd[0]) fronts.replace(herd[0]);
    else fronts.pop();
  }
}

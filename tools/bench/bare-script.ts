import { findGame } from '@cairn/games';
import type { SeatStatus } from '@cairn/protocol';
import { createMatch, keys, Moves, type MoveToCommit, type Redis } from '@cairn/store';
import { unwinnable } from './measure';

const [MATCHES, SEATS] = [50, 4];

/** Measures the turns a second of the Lua script alone: 50 matches through one connection, with no service and no referee. */
export async function driveScript(redis: Redis, measureMs: number): Promise<number> {
  const game = findGame('pebbles', 1)!;
  const moves = new Moves(redis, game);
  const seats: MoveToCommit[] = [];
  for (let made = 0; made < MATCHES; made++) {
    const { matchId, ...header } = unwinnable({ seats: SEATS });
    await createMatch(redis, game, { matchId, ...header });
    for (let seat = 0; seat < SEATS; seat++) {
      await redis.set(keys.seatLease(matchId, seat), 'held');
      seats.push({
        matchId,
        seat,
        turn: 0,
        action: { deal: true },
        lease: 'held',
        attempt: 'only',
        memory: '',
      });
    }
  }

  let turns = 0;
  const startedAtMs = performance.now();
  async function drive(group: MoveToCommit[]): Promise<void> {
    while (performance.now() - startedAtMs < measureMs) {
      const { answers, committed } = await moves.commit(group);
      if (committed !== group.length)
        throw new Error(`The script refused a move: ${JSON.stringify(answers[0])}`);
      turns += committed;
      group.forEach((move, at) => {
        const { turn, view } = answers[at] as SeatStatus;
        [move.turn, move.action] = [turn, { discard: (view['hand'] as number[])[turn % 10] }];
      });
    }
  }
  // Redis commits one half of the moves while this process prepares the other half.
  await Promise.all([seats.slice(0, seats.length / 2), seats.slice(seats.length / 2)].map(drive));
  return (1000 * turns) / (performance.now() - startedAtMs);
}

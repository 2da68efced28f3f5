import { defaultNames, Random, type Game } from '@cairn/engine';
import { games, gridMap } from '@cairn/games';
import { BagClient } from '@cairn/client';
import { type MatchInput } from '@cairn/protocol';
import { bagAddresses, createMatch, liveMatchIds, readLog, readSummary, keys } from '@cairn/store';
import { setMaxListeners } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import type { Journal } from './journal';
import { insist, playTable } from './people';
import { waitUntil } from './wait';
import { witness } from './witness';
import type { World } from './world';

/** Nobody can win with these, so a match runs to its limit. */
const BAG = Array.from({ length: 1100 }, (_, at) => 101 + (at % 50));
const BETWEEN_MATCHES_MS = 1500;

const gameNamed = (name: string): Game => games.find(({ rules }) => rules.name === name)!;

/** Matches of bots that are ordered through the gateway. */
const ORDERS: (Pick<MatchInput, 'game' | 'options'> & {
  files?: MatchInput['files'];
  paceMs: number;
})[] = [
  {
    game: 'monsters',
    options: { map: 'map', monsters: 80, maxMoves: 40, stay: '10-80', concurrency: 8 },
    files: { map: gridMap(24, 24) },
    paceMs: 0,
  },
  { game: 'two-thirds', options: { players: 8 }, paceMs: 200 },
  { game: 'colors', options: {}, paceMs: 100 },
];

/** Tables for two people and a bot. In Two Thirds, they often pick just as the deadline falls. */
const TABLES: (Pick<MatchInput, 'game' | 'options'> & { thinkMs: number })[] = [
  { game: 'two-thirds', options: { deadline: 1 }, thinkMs: 1100 },
  { game: 'sheriff', options: { rounds: 1 }, thinkMs: 200 },
  { game: 'colors', options: {}, thinkMs: 200 },
  { game: 'pebbles', options: { maxTurns: 60 }, thinkMs: 200 },
];

/** Keeps matches of every game going, one after another, until it is told to finish. */
export class Workload {
  /** Those of the bots' matches that have ended. The logs have the whole count. */
  moves = 0;
  readonly findings: string[] = [];
  private readonly closed = new AbortController();
  private readonly bag: BagClient;
  /** The clients that are still at work. */
  private readonly clients = new Set<string>();
  /** By game: the match whose seats show that play has resumed. */
  private readonly watched = new Map<string, { matchId: string; seats: number }>();
  private isFinishing = false;
  private serial = 0;

  private constructor(
    private readonly world: World,
    private readonly journal: Journal,
    private readonly seed: string,
  ) {
    setMaxListeners(0, this.closed.signal);
    this.bag = new BagClient(
      () => bagAddresses(world.redis),
      () => undefined,
    );
  }

  static async start(world: World, journal: Journal, seed: string): Promise<Workload> {
    const load = new Workload(world, journal, seed);
    const { gateway } = world;
    const { signal } = load.closed;
    const random = Random.fromSeed(seed, 'workload');

    load.keep('the Pebble bots', 0, () =>
      load.playWatched('pebbles', 100, 'random', { bags: [BAG, BAG, BAG], maxTurns: 20_000 }, 10),
    );
    load.keep('the Sheriff bots', 0, () =>
      load.playWatched(
        'sheriff',
        4,
        'bribed',
        { rounds: 3, deck: Array.from({ length: 360 }, () => random.pick([0, 1, 2, 7, 20, 24])) },
        60,
      ),
    );
    load.keep('the witnesses', 0, async () => {
      const matchId = await load.create(
        'pebbles',
        2,
        'witness',
        { bags: [BAG, BAG, BAG], maxTurns: 150 },
        0,
      );
      await Promise.all(
        [0, 1].map((seat) => witness(load.bag, journal, matchId, seat, random, signal)),
      );
    });
    for (const order of ORDERS) {
      load.keep(`the order of ${order.game}`, BETWEEN_MATCHES_MS, async () => {
        const { matchId } = await insist(() => gateway.call('createMatch', order), signal);
        journal.created.add(matchId);
        await load.untilEnded(matchId);
      });
    }
    for (const { game, ...party } of TABLES) {
      const people = await Promise.all(
        [1, 2].map(async (at) =>
          gateway.as((await gateway.call('createTicket', { name: `${game} ${at}` })).ticket),
        ),
      );
      load.keep(`the table of ${game}`, BETWEEN_MATCHES_MS, () =>
        playTable(
          { ...party, game: gameNamed(game), people },
          `table ${++load.serial}`,
          journal,
          signal,
        ),
      );
    }
    await waitUntil('play has begun', () => load.watched.size === 2);
    await load.timeToResume();
    return load;
  }

  /** How long it takes, from now, until every seat of a free-running match has moved and a phased match has gone on. */
  async timeToResume(): Promise<number> {
    const { redis } = this.world;
    const fromMs = performance.now();
    await Promise.all(
      [...this.watched.keys()].map(async (game) => {
        const moved = new Set<number>();
        let { matchId, seats } = this.watched.get(game)!;
        let length = Number(await redis.hget(keys.match(matchId), 'length'));
        await waitUntil(`play has resumed in ${game}`, async () => {
          // If it ends, the next match must get going instead.
          if (this.watched.get(game)!.matchId !== matchId)
            [{ matchId, seats }, length] = [this.watched.get(game)!, 0];
          const { entries } = await readLog(redis, matchId, length);
          length += entries.length;
          for (const entry of entries) if (entry.kind === 'act') moved.add(entry.seat);
          return moved.size >= (gameNamed(game).shared ? seats : 1);
        });
      }),
    );
    return performance.now() - fromMs;
  }

  /** Starts no more matches, and waits for the rest to end. The checker names any that does not. */
  async finish(withinMs: number): Promise<void> {
    this.isFinishing = true;
    await waitUntil(
      'every client has seen its match end',
      async () => this.clients.size === 0 && (await this.allHaveEnded()),
      withinMs,
    ).catch((error: Error) =>
      this.findings.push(`STUCK: ${error.message}: ${[...this.clients].join(', ')}`),
    );
    this.close();
  }

  close(): void {
    this.isFinishing = true;
    this.closed.abort();
    this.bag.close();
  }

  /** An id whose creator was killed stays on the live list for a while, with no match behind it. */
  private async allHaveEnded(): Promise<boolean> {
    const { redis } = this.world;
    return (
      await Promise.all((await liveMatchIds(redis)).map((matchId) => readSummary(redis, matchId)))
    ).every((summary) => !summary);
  }

  private keep(client: string, pauseMs: number, play: () => Promise<void>): void {
    const loop = async (): Promise<void> => {
      do await play().then(() => setTimeout(pauseMs));
      while (!this.isFinishing);
    };
    this.clients.add(client);
    void loop()
      .catch(
        (error: Error) =>
          this.closed.signal.aborted ||
          this.findings.push(`CLIENT_FAILED: ${client}: ${error.message}`),
      )
      .finally(() => this.clients.delete(client));
  }

  private async playWatched(
    game: string,
    seats: number,
    strategy: string,
    config: object,
    paceMs: number,
  ): Promise<void> {
    const matchId = await this.create(game, seats, strategy, config, paceMs);
    this.watched.set(game, { matchId, seats });
    await this.untilEnded(matchId);
  }

  private async create(
    name: string,
    players: number,
    strategy: string,
    config: object,
    paceMs: number,
  ): Promise<string> {
    const game = gameNamed(name);
    const matchId = `${name}-${++this.serial}`;
    const seats = defaultNames(players).map((seat) => ({ name: seat, strategy }));
    const header = {
      matchId,
      game: name,
      gameVersion: game.rules.version,
      seed: `${this.seed} ${matchId}`,
      seats,
      config,
    };
    // A full Redis refuses, or fails half way.
    while (await createMatch(this.world.redis, game, header, { paceMs }).catch(() => true))
      await setTimeout(50, undefined, { signal: this.closed.signal });
    this.journal.created.add(matchId);
    return matchId;
  }

  private async untilEnded(matchId: string): Promise<void> {
    for (; ; await setTimeout(50, undefined, { signal: this.closed.signal })) {
      const summary = await readSummary(this.world.redis, matchId);
      if (summary?.status !== 'running') return void (this.moves += summary?.turns ?? 0);
    }
  }
}

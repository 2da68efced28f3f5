import type { Game, Header } from '@cairn/engine';
import { GatewayError, verdictsSchema } from '@cairn/protocol';
import type { Context } from '@cairn/service';
import { listen, onReconnect, readBriefing, readHeader } from '@cairn/store';
import { EventEmitter } from 'node:events';
import { LIMITS } from '../limits';
import { Feed, TELL_EVERY_MS } from './feed';

/** A phased match says when it changes. It is read this often too, since that event can be lost. */
const LOOK_EVERY_MS = 1000;
const DROP_AFTER_MS = 15_000;

export function gameOf(
  games: readonly Game[],
  { game, gameVersion }: Pick<Header, 'game' | 'gameVersion'>,
): Game {
  const found = games.find(({ rules }) => rules.name === game && rules.version === gameVersion);
  if (found) return found;
  throw new GatewayError('UNKNOWN_GAME', `this gateway has no version ${gameVersion} of ${game}`);
}

/** The matches that somebody is watching or playing through this gateway. */
export class Feeds {
  private readonly created = new EventEmitter().setMaxListeners(0);
  private readonly loading = new Map<string, Promise<Feed>>();
  private readonly feeds = new Map<string, Feed>();
  private readonly timers: NodeJS.Timeout[];
  private stopListening: (() => void) | undefined;

  private constructor(
    private readonly context: Pick<Context, 'redis' | 'onError'>,
    private readonly games: readonly Game[],
  ) {
    this.timers = [
      setInterval(() => this.poll(true), TELL_EVERY_MS),
      setInterval(() => this.poll(false), LOOK_EVERY_MS),
    ];
    // Redis may have come back without its last writes.
    onReconnect(context.redis, () => this.feeds.forEach((feed) => feed.forget()));
  }

  static async open(
    context: Pick<Context, 'redis' | 'onError'>,
    games: readonly Game[],
  ): Promise<Feeds> {
    const opened = new Feeds(context, games);
    const { feeds } = opened;
    opened.stopListening = await listen(context.redis, {
      created: (matchId) => opened.created.emit(`created ${matchId}`),
      decided: (matchId, verdicts) =>
        void feeds
          .get(matchId)
          ?.hear(verdictsSchema.parse(JSON.parse(verdicts)))
          .catch(context.onError),
      stop: (matchId) => void feeds.get(matchId)?.refresh().catch(context.onError),
    });
    return opened;
  }

  /** A match's feed, with all that is in its log now. */
  async get(matchId: string): Promise<Feed> {
    const feed =
      this.feeds.get(matchId) ?? (await (this.loading.get(matchId) ?? this.load(matchId)));
    feed.usedAtMs = Infinity;
    await feed.refresh().finally(() => (feed.usedAtMs = performance.now()));
    return feed;
  }

  /** Resolves to true as soon as a match is created, and to false after a time. The event can be lost. */
  hearsCreated(matchId: string, withinMs: number): Promise<boolean> {
    return new Promise((resolve) => {
      const settle = (heard = true): void => {
        clearTimeout(timer);
        this.created.off(`created ${matchId}`, settle);
        resolve(heard);
      };
      const timer = setTimeout(settle, withinMs, false);
      this.created.on(`created ${matchId}`, settle);
    });
  }

  close(): void {
    this.timers.forEach(clearInterval);
    this.stopListening?.();
  }

  private load(matchId: string): Promise<Feed> {
    const { redis } = this.context;
    if (this.feeds.size + this.loading.size >= LIMITS.watchedMatches)
      throw new GatewayError(
        'TOO_MANY_MATCHES',
        `a gateway shows at most ${LIMITS.watchedMatches} matches at once`,
      );
    const loaded = Promise.all([readHeader(redis, matchId), readBriefing(redis, matchId)])
      .then(([header, briefing]) => {
        if (!header || !briefing)
          throw new GatewayError('NO_SUCH_MATCH', `there is no match ${matchId}`);
        const feed = new Feed(redis, gameOf(this.games, header), header, briefing);
        this.feeds.set(matchId, feed);
        return feed;
      })
      .finally(() => this.loading.delete(matchId));
    this.loading.set(matchId, loaded);
    return loaded;
  }

  private poll(freeRunning: boolean): void {
    for (const feed of this.feeds.values()) {
      if (!!feed.game.shared !== freeRunning) continue;
      if (feed.isInUse) feed.refresh().catch(this.context.onError);
      else if (performance.now() - feed.usedAtMs > DROP_AFTER_MS) this.feeds.delete(feed.matchId);
    }
  }
}

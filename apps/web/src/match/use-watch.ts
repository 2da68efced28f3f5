import { Watcher } from '@cairn/client/gateway';
import type { Absence } from '@cairn/engine';
import { type GatewayError, type Update } from '@cairn/protocol/gateway';
import { useEffect, useRef, useState } from 'react';
import { gateway } from '../gateway';

const KEPT_NEWS = 60;

export interface Watched {
  update?: Update;
  /** The lines of the story, oldest first. */
  news: string[];
  /** The time of day at the deadline. */
  untilMs?: number;
  dismissed?: string;
  /** The seats whose time has run out since this viewer's last move. */
  late?: number[];
  isOffline: boolean;
  refusal?: GatewayError;
}

/** The seats whose time ran out, according to an update's news. */
function lateIn({ news }: Update): number[] {
  return news.flatMap(({ event }) => {
    const told = event as Absence['event'] | null;
    return told?.type === 'cairn:default' && told.fault === 'timeout' ? [told.seat] : [];
  });
}

/** Follows a match as the holder of a secret, for as long as the component is shown. */
export function useWatch(
  matchId: string,
  secret: string | undefined,
): Watched & Pick<Watcher, 'move'> {
  const [watched, setWatched] = useState<Watched>({ news: [], isOffline: false });
  const watcher = useRef<Watcher>(undefined);

  useEffect(() => {
    // A new secret starts the story again, from its own point of view.
    setWatched({ news: [], isOffline: false });
    const made = new Watcher(
      gateway.as(secret),
      matchId,
      {
        onUpdate(update) {
          const untilMs =
            update.deadlineInMs === null ? undefined : Date.now() + update.deadlineInMs;
          const told = update.news.flatMap(({ text }) => text ?? []);
          setWatched((last) => ({
            ...last,
            update,
            untilMs,
            // The first update tells the whole story so far, in which a late move may be long past.
            late: last.update && [...new Set([...(last.late ?? []), ...lateIn(update)])],
            dismissed: update.dismissed ?? last.dismissed,
            news: [...last.news, ...told].slice(-KEPT_NEWS),
          }));
        },
        quickHeartbeat: true,
        onRefused: (refusal) => setWatched((last) => ({ ...last, refusal })),
        onConnection: (connected) =>
          setWatched((last) =>
            last.isOffline === !connected ? last : { ...last, isOffline: !connected },
          ),
      },
      (url) => new WebSocket(url),
    );
    watcher.current = made;
    // A phone that wakes may hold a dead socket for a long while before it notices.
    const wake = (): void => void (document.visibilityState === 'visible' && made.refresh());
    document.addEventListener('visibilitychange', wake);
    return () => {
      document.removeEventListener('visibilitychange', wake);
      made.close();
    };
  }, [matchId, secret]);

  async function move(turn: number, action: unknown): Promise<void> {
    await watcher.current!.move(turn, action);
    setWatched((last) => ({ ...last, late: [] }));
  }

  return { ...watched, move };
}

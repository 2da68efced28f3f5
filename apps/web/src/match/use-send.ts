import { useEffect, useState } from 'react';

/** Longer than the gap in a double click. */
const REST_MS = 600;

export interface Sending {
  /** Whether this turn's move has been sent and not refused. */
  isSent: boolean;
  /** Whether a press is ignored now. The next turn's controls may appear under a double click's second half. */
  isLocked: boolean;
  /** Why this turn's move was refused. */
  error: Error | undefined;
  send(action: unknown): void;
}

/** Sends at most one move for a turn, unless that move is refused. */
export function useSend(
  turn: number | null,
  move: ((turn: number, action: unknown) => Promise<void>) | undefined,
): Sending {
  const [last, setLast] = useState<{ turn: number; error?: Error }>();
  const [isUnanswered, setIsUnanswered] = useState(false);
  const [isResting, setIsResting] = useState(false);
  useEffect(() => {
    if (!isResting) return;
    const timer = setTimeout(() => setIsResting(false), REST_MS);
    return () => clearTimeout(timer);
  }, [isResting]);

  const current = last?.turn === turn ? last : undefined;
  const isSent = !!current && !current.error;
  const isLocked = isSent || isUnanswered || isResting;
  return {
    isSent,
    isLocked,
    error: current?.error,
    send(action) {
      if (isLocked || turn === null || !move) return;
      setLast({ turn });
      setIsUnanswered(true);
      setIsResting(true);
      void move(turn, action)
        .catch((error: Error) => {
          setLast({ turn, error });
          setIsResting(false);
        })
        .finally(() => setIsUnanswered(false));
    },
  };
}

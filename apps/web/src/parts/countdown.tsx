import { useEffect, useState, type ReactElement } from 'react';

/** The seconds until a time of day. */
export function Countdown({ untilMs }: { untilMs: number }): ReactElement {
  const [nowMs, setNowMs] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNowMs(Date.now()), 250);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(0, Math.round((untilMs - nowMs) / 1000));
  return (
    <span className={`chip ${seconds <= 10 ? 'bad' : ''}`} role="timer">
      {seconds} s left
    </span>
  );
}

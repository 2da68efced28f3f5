import { useEffect, useState } from 'react';

const STEP_EVERY_MS = 500;
/** Playback skips entries, so that even the longest match takes about this many steps. */
const MAX_STEPS_PLAYED = 200;

export interface Playback {
  /** How many of the log's entries have been played. */
  position: number;
  isPlaying: boolean;
  goTo(target: number): void;
  togglePlay(): void;
}

/** Keeps a replay's place in a log of `length` entries, and moves it on while it plays. */
export function usePlayback(length: number, startAt = 0): Playback {
  const [position, setPosition] = useState(startAt);
  const [wantsPlay, setWantsPlay] = useState(false);
  const isPlaying = wantsPlay && position < length;

  /** Going anywhere by hand pauses the playback. */
  function goTo(target: number): void {
    setWantsPlay(false);
    setPosition(Math.min(Math.max(target, 0), length));
  }

  useEffect(() => {
    if (!isPlaying) return;
    const timer = setInterval(
      () => setPosition((at) => Math.min(at + Math.ceil(length / MAX_STEPS_PLAYED), length)),
      STEP_EVERY_MS,
    );
    return () => clearInterval(timer);
  }, [isPlaying, length]);

  function togglePlay(): void {
    if (position === length) setPosition(0);
    setWantsPlay(!isPlaying);
  }

  return { position, isPlaying, goTo, togglePlay };
}

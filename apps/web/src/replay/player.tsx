import { grouped } from '@cairn/engine';
import { useDeferredValue, useEffect, useMemo, useState, type ReactElement } from 'react';
import { Result } from '../match/result';
import { Stage } from '../match/stage';
import type { Timeline } from './timeline';

const STEP_EVERY_MS = 500;
/** Playback skips entries, so that even the longest match takes about this many steps. */
const MAX_STEPS_PLAYED = 200;

/** Steps or scrubs through a match, with nothing hidden. */
export function Player({
  timeline,
  startAt = 0,
}: {
  timeline: Timeline;
  startAt?: number;
}): ReactElement {
  const {
    game,
    entries: { length },
  } = timeline;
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

  const shown = useDeferredValue(position);
  const { scene, news, result } = useMemo(() => {
    const { match, news } = timeline.seek(shown);
    const { state, names, end } = match;
    const scene = {
      view: game.view(state, 'spectator'),
      overview: game.overview?.(state, true),
      names,
      seat: null,
    };
    const finished = end && match.finished(end);
    const result = finished && {
      ...finished.end,
      winners: finished.end.winners.map((seat) => names[seat]!),
      scores: finished.scores,
      text: game.text.summary(finished),
    };
    return { scene, news, result };
  }, [timeline, game, shown]);

  function togglePlay(): void {
    if (position === length) setPosition(0);
    setWantsPlay(!isPlaying);
  }

  return (
    <Stage game={game.name} scene={scene} news={news}>
      <div className="card scrubber">
        <input
          type="range"
          aria-label="Position in the match"
          min={0}
          max={length}
          value={position}
          onChange={({ target }) => goTo(Number(target.value))}
        />
        <div className="row">
          <button className="primary" onClick={togglePlay}>
            {isPlaying ? 'Pause' : 'Play'}
          </button>
          <button onClick={() => goTo(position - 1)}>Back</button>
          <button onClick={() => goTo(position + 1)}>Step</button>
          <button onClick={() => goTo(length)}>End</button>
          <span className="muted">
            Entry {grouped(position)} of {grouped(length)}
          </span>
        </div>
      </div>
      {result && <Result end={result} names={scene.names} />}
    </Stage>
  );
}

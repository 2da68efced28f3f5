import { grouped } from '@cairn/engine';
import { useDeferredValue, useEffect, useMemo, useState, type ReactElement } from 'react';
import { resultOf } from '../games/catalogue';
import { Stage } from '../match/stage';
import type { Tape } from './tape';

const STEP_EVERY_MS = 500;
/** Played from the start, even the longest match takes about so many steps. */
const MAX_STEPS_PLAYED = 200;

/** Steps or scrubs through a match, with nothing hidden. */
export function Player({ tape, startAt = 0 }: { tape: Tape; startAt?: number }): ReactElement {
  const {
    game,
    entries: { length },
  } = tape;
  const [position, setPosition] = useState(startAt);
  const [wantsPlay, setWantsPlay] = useState(false);
  const isPlaying = wantsPlay && position < length;
  const goTo = (target: number): void => setPosition(Math.min(Math.max(target, 0), length));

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
    const { match, news } = tape.windTo(shown);
    const { rules, state, names, end } = match;
    const scene = {
      view: rules.view(state, 'spectator'),
      overview: game.overview?.(state, true),
      names,
      seat: null,
    };
    const result = end && resultOf(rules.name, game.report.summary(match.finished(end)), names);
    return { scene, news, result };
  }, [tape, game, shown]);

  function togglePlay(): void {
    if (position === length) setPosition(0);
    setWantsPlay(!isPlaying);
  }

  return (
    <Stage game={game.rules.name} scene={scene} news={result ? [...news, result] : news}>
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
    </Stage>
  );
}

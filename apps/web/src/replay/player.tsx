import { frameOf, grouped, type Frame } from '@cairn/engine';
import { useDeferredValue, useMemo, type ReactElement, type ReactNode } from 'react';
import { Result } from '../match/result';
import { Stage } from '../match/stage';
import type { Timeline } from './timeline';
import { usePlayback, type Playback } from './use-playback';

/** A frame, and the last lines of the story up to it. */
export type Shown = Frame & { news: readonly string[] };

interface Props {
  game: string;
  /** How many entries the log has. */
  length: number;
  playback: Playback;
  shown: Shown;
  /** What goes under the controls. */
  children?: ReactNode;
}

/** Plays back a match whose rules the page has. */
export function Player({
  timeline,
  startAt,
}: {
  timeline: Timeline;
  startAt?: number;
}): ReactElement {
  const { length } = timeline.entries;
  const playback = usePlayback(length, startAt);
  const position = useDeferredValue(playback.position);
  const shown = useMemo(() => {
    const { match, news } = timeline.seek(position);
    return { ...frameOf(match), news };
  }, [timeline, position]);
  return (
    <PlayerStage game={timeline.game.name} length={length} playback={playback} shown={shown} />
  );
}

/** Shows one frame of a match, with the controls that step or scrub through it. */
export function PlayerStage({ game, length, playback, shown, children }: Props): ReactElement {
  const { position, isPlaying, goTo, togglePlay } = playback;
  const { view, overview, picture, names, news, end } = shown;
  return (
    <Stage game={game} scene={{ view, overview, picture, names, seat: null }} news={news}>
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
      {children}
      {end && <Result end={end} names={names} />}
    </Stage>
  );
}

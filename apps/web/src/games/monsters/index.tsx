import { grouped } from '@cairn/engine';
import type { Monsters, Overview, WorldMap } from '@cairn/games/monsters';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { Empty } from '../../parts/states';
import type { Scene } from '../scene';
import { listenForGestures } from './gestures';
import './monsters.css';
import { Painter } from './painter';

export function Picture({
  overview: { counts, map, fallen, places },
}: Scene<Monsters, Overview>): ReactElement {
  return (
    <div className="card">
      <ul className="legend">
        <li className="monster">
          <b>{grouped(counts.alive)}</b> of {grouped(counts.monsters)} monsters alive
        </li>
        <li className="city">
          <b>{grouped(counts.standing)}</b> cities standing
        </li>
        <li className="fallen">
          <b>{grouped(counts.cities - counts.standing)}</b> destroyed
        </li>
      </ul>
      {map && fallen && places ? (
        <World map={map} fallen={fallen} places={places} />
      ) : (
        <Empty>This match is not open, so its map is shown when it ends.</Empty>
      )}
    </div>
  );
}

function World({
  map,
  fallen,
  places,
}: {
  map: WorldMap;
  fallen: number[];
  places: number[];
}): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  // A match has one map, though a reconnect or a replay brings a new copy of it.
  const [firstMap] = useState(map);
  const [painter, setPainter] = useState<Painter>();

  useEffect(() => {
    const made = new Painter(canvas.current!, firstMap);
    const [done, resizes] = [new AbortController(), new ResizeObserver(() => made.repaint())];
    listenForGestures(canvas.current!, made, done.signal);
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => made.repaint(), {
      signal: done.signal,
    });
    resizes.observe(canvas.current!);
    setPainter(made);
    return () => {
      done.abort();
      resizes.disconnect();
    };
  }, [firstMap]);
  useEffect(() => painter?.show(fallen, places), [painter, fallen, places]);

  return (
    <>
      <canvas
        ref={canvas}
        className="world"
        tabIndex={0}
        role="img"
        aria-label="The map. The arrow keys move it, and plus and minus zoom."
      />
      <div className="row">
        <button onClick={() => painter?.zoom(2)}>Zoom in</button>
        <button onClick={() => painter?.zoom(0.5)}>Zoom out</button>
        <button onClick={() => painter?.fit()}>Show all</button>
        <small>Drag to move; zoom in for the names.</small>
      </div>
    </>
  );
}

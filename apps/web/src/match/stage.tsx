import { Suspense, type ReactElement, type ReactNode } from 'react';
import { entryOf } from '../games/catalogue';
import type { Scene } from '../games/scene';
import { Loading } from '../parts/states';

interface Props {
  game: string;
  scene: Scene;
  /** The lines of the story, oldest first. */
  news: readonly string[];
  /** What goes above the picture. */
  children?: ReactNode;
}

/** A match's picture, with its rules and its story at the side. */
export function Stage({ game, scene, news, children }: Props): ReactElement {
  const { Picture, ...entry } = entryOf(game);
  const howTo = entry.howToFor?.(scene.view) ?? entry.howTo;
  return (
    <div className="stage">
      <div className="stack">
        {children}
        <Suspense fallback={<Loading what="the picture" />}>
          <Picture {...scene} />
        </Suspense>
      </div>
      <div className="stack">
        {howTo && (
          <section className="card">
            <h2>How it goes</h2>
            <p>{howTo}</p>
          </section>
        )}
        {news.length > 0 && (
          <section className="card">
            <h2>What happened, latest first</h2>
            <ol className="news" tabIndex={0} aria-label="What happened">
              {news.toReversed().map((text, at) => (
                <li key={at}>{text.trim()}</li>
              ))}
            </ol>
          </section>
        )}
      </div>
    </div>
  );
}

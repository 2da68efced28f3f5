import { Suspense, type ReactElement, type ReactNode } from 'react';
import { entryOf } from '../games/catalogue';
import type { Scene } from '../games/scene';
import { useHowTo } from '../games/use-how-to';
import { Loading } from '../parts/states';
import { useSend } from './use-send';
import { YourMove, type OwnSeat } from './your-move';

interface Props {
  game: string;
  scene: Scene;
  /** The lines of the story, oldest first. */
  news: readonly string[];
  /** Given if the viewer is playing. The stage then takes their moves, from the controls or from the picture. */
  ownSeat?: OwnSeat;
  /** What goes above the picture. */
  children?: ReactNode;
}

/** A match's picture, with its rules and its story at the side. */
export function Stage({ game, scene, news, ownSeat, children }: Props): ReactElement {
  const { Picture, ...entry } = entryOf(game);
  const usualHowTo = useHowTo(game);
  const howTo = entry.howToFor?.(scene.view) ?? usualHowTo;
  const { turn = null, actions, actionSchema } = ownSeat?.update ?? {};
  const sending = useSend(turn, ownSeat?.move);
  const { view, names } = scene;
  const mayMove = turn !== null && !sending.isLocked;
  const controls = ownSeat && <YourMove {...ownSeat} sending={sending} />;
  // The controls change their height with each turn, which must not move a picture that is being tapped.
  const isPictureFirst = scene.picture !== undefined;
  return (
    <div className="stage">
      <div className="stack">
        {children}
        {!isPictureFirst && controls}
        <Suspense fallback={<Loading what="the picture" />}>
          <Picture
            {...scene}
            turn={mayMove ? { view, names, actions, actionSchema, move: sending.send } : undefined}
          />
        </Suspense>
        {isPictureFirst && controls}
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

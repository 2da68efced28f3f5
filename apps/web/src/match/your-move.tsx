import type { Update } from '@cairn/protocol/gateway';
import { Suspense, useEffect, useRef, type ReactElement } from 'react';
import { entryOf } from '../games/catalogue';
import { useAction } from '../gateway';
import { Countdown } from '../parts/countdown';
import { Loading, Problem } from '../parts/states';

interface Props {
  update: Update;
  untilMs: number | undefined;
  move(turn: number, action: unknown): Promise<void>;
  /** What to say while it is not this seat's turn. */
  idle: string;
}

/** A seat's controls, and why its last move was refused. */
export function YourMove({
  update: { game, turn, view, names = [] },
  untilMs,
  move,
  idle,
}: Props): ReactElement {
  const { Controls } = entryOf(game);
  const action = useAction(turn);
  const box = useRef<HTMLElement>(null);
  // The focused control was removed with its turn. Without this, the keyboard focus would jump to the top of the page.
  useEffect(
    () =>
      void (
        document.activeElement === document.body && box.current?.focus({ preventScroll: true })
      ),
    [turn],
  );

  return (
    <section
      ref={box}
      tabIndex={-1}
      className={`card move ${turn === null ? '' : 'due'}`}
      aria-label="Your move"
      aria-busy={action.isBusy}
    >
      <div className="row spread">
        <h2 aria-live="polite">{turn === null ? idle : 'Your move'}</h2>
        {untilMs !== undefined && <Countdown untilMs={untilMs} />}
      </div>
      {turn !== null && (
        <Suspense fallback={<Loading what="the controls" />}>
          <Controls
            key={turn}
            view={view}
            names={names}
            move={(chosen) => action.run(() => move(turn, chosen))}
          />
        </Suspense>
      )}
      <Problem error={action.error} />
    </section>
  );
}

import type { Update } from '@cairn/protocol/gateway';
import { Suspense, useEffect, useRef, type MouseEvent, type ReactElement } from 'react';
import { entryOf } from '../games/catalogue';
import { useHasLasted } from '../gateway';
import { Countdown } from '../parts/countdown';
import { Loading, Problem } from '../parts/states';
import type { Sending } from './use-send';
import './match.css';

/** A move that is unconfirmed for this long gets a warning. */
const OVERDUE_MS = 2000;

/** A seat that the viewer plays. */
export interface OwnSeat {
  update: Update;
  untilMs: number | undefined;
  move(turn: number, action: unknown): Promise<void>;
  /** What to say while it is not this seat's turn. */
  idle: string;
}

/** What happens when the clock reaches 0, for a seat that is to move or for one that is waiting. */
function atZero({ atDeadline, turn, game, view }: Update): string | undefined {
  const isDue = turn !== null;
  if (atDeadline === 'out')
    return isDue ? 'you are out, unless you have moved' : 'anybody who has not moved is out';
  if (atDeadline === 'skipped') return 'the round closes';
  if (atDeadline !== 'default') return undefined;
  if (!isDue) return 'anybody who has not moved gets the default move';
  const move = entryOf(game).defaultMove?.(view);
  return `the default move is made for you${move ? `: ${move}` : ''}`;
}

/** A seat's controls, its clock, and what has become of the move that it sent. */
export function YourMove({
  update,
  untilMs,
  idle,
  sending,
}: OwnSeat & { sending: Sending }): ReactElement {
  const { game, turn, view, actions, actionSchema, names = [] } = update;
  const { Controls } = entryOf(game);
  const { isSent, isLocked, error, send } = sending;
  const isOverdue = useHasLasted(isSent, OVERDUE_MS);
  const box = useRef<HTMLElement>(null);
  const sender = useRef<HTMLElement>(null);
  // The focused control was disabled, or removed with its turn. Without this, the keyboard focus would jump to the top of the page.
  useEffect(() => {
    if (isSent || document.activeElement !== document.body) return;
    (sender.current?.isConnected ? sender : box).current?.focus({ preventScroll: true });
  }, [turn, isSent]);

  function sendMove(action: unknown): void {
    sender.current =
      document.activeElement === document.body ? null : (document.activeElement as HTMLElement);
    send(action);
  }

  function ignoreIfLocked(click: MouseEvent): void {
    if (!isLocked) return;
    click.preventDefault();
    click.stopPropagation();
  }

  const consequence = untilMs !== undefined && atZero(update);
  return (
    <section
      ref={box}
      tabIndex={-1}
      className={`card move ${turn === null ? '' : 'due'}`}
      aria-label="Your move"
      aria-busy={isLocked}
    >
      <div className="row spread">
        <h2 aria-live="polite">
          {turn === null ? idle : isSent ? 'Sending your move…' : 'Your move'}
        </h2>
        {untilMs !== undefined && <Countdown untilMs={untilMs} />}
      </div>
      {consequence && <small className="at-zero">At 0 s, {consequence}.</small>}
      {turn !== null && (
        <fieldset disabled={isSent} aria-disabled={isLocked} onClickCapture={ignoreIfLocked}>
          <Suspense fallback={<Loading what="the controls" />}>
            <Controls
              key={turn}
              view={view}
              names={names}
              actions={actions}
              actionSchema={actionSchema}
              move={sendMove}
            />
          </Suspense>
        </fieldset>
      )}
      {isOverdue && (
        <p className="notice warning" role="status">
          Your move is not confirmed yet. Keep this page open, and it will be sent again.
        </p>
      )}
      <Problem error={error} />
    </section>
  );
}

import { counted, wholeNumber } from '@cairn/engine';
import { MAX_PICK, type TwoThirds } from '@cairn/games/two-thirds';
import { useState, type ReactElement } from 'react';
import { useAction } from '../../gateway';
import { Countdown } from '../../parts/countdown';
import { Field, Form } from '../../parts/form';
import { NumberLine } from './number-line';
import { Unscored } from './unscored';

type View = TwoThirds['view'];

/** The last pick that this phone has sent, which need not be the one that counts. */
interface Sent {
  round: number;
  pick: number;
  error?: Error;
}

interface Props {
  view: View;
  hasEnded: boolean;
  untilMs: number | undefined;
  send(pick: number): Promise<void>;
}

/** What a student in a class sees: the form or the pick that counts, and the last closed round. */
export function StudentRounds({ view, hasEnded, untilMs, send }: Props): ReactElement {
  const { round, open, pick, tallies, ownPicks } = view;
  const [sent, setSent] = useState<Sent>();
  const action = useAction(`${round} ${open}`);
  const isDue = open && pick === null;
  // The answer to a pick can arrive before the view that has it, and after the next round has opened.
  const isSending = isDue && sent && (action.isBusy || (sent.round === round && !sent.error));
  const last = tallies.at(-1);
  const problem = sent && whyNotCounted(sent, view);

  async function submit(typed: string): Promise<void> {
    const next = { round, pick: wholeNumber(typed, 'your number', 0, MAX_PICK) };
    setSent(next);
    await send(next.pick).catch((error: Error) => setSent({ ...next, error }));
  }

  return (
    <>
      {problem && (
        <p className="notice warning" role="alert">
          {problem}
        </p>
      )}
      {hasEnded ? (
        <div>
          <p>{ownScore(view)}</p>
          <Unscored view={view} />
        </div>
      ) : (
        <section className={`card move ${isDue && !isSending ? 'due' : ''}`} aria-label="Your pick">
          <div className="row spread">
            <h2 aria-live="polite">
              {isSending ? `Sending ${sent.pick} for round ${sent.round}…` : heading(view)}
            </h2>
            {untilMs !== undefined && <Countdown untilMs={untilMs} />}
          </div>
          {isSending && <p>It counts once it has arrived. Keep this page open.</p>}
          {pick !== null && <p>That pick counts, and is final. Waiting for the round to close.</p>}
          {isDue && !isSending && (
            <Form
              key={round}
              action={action}
              className="pick"
              onSubmit={(text) => submit(text('pick'))}
            >
              <Field
                label={`Round ${round}: your number, from 0 to ${MAX_PICK}`}
                name="pick"
                inputMode="numeric"
                maxLength={6}
                autoFocus
                hint="Your pick is final. You cannot change it once you have sent it."
              />
              <button className="primary">Pick</button>
            </Form>
          )}
        </section>
      )}
      {last && (
        <section className="card">
          <h2>
            Round {last.round}: {verdict(view, sent)}
          </h2>
          <NumberLine tally={last} own={ownPicks.at(-1)} />
        </section>
      )}
    </>
  );
}

function heading({ round, open, pick }: View): string {
  if (!open) return `Waiting for round ${round + 1} to open`;
  return pick === null
    ? 'Nearest to two thirds of the average wins'
    : `You picked ${pick} in round ${round}`;
}

/** Rounds from before the student joined are not counted against them. */
function ownScore({ tallies, ownPicks, firstRound = 1 }: View): string {
  const rounds = tallies.length - firstRound + 1;
  if (rounds === 0) return 'No round was scored after you joined.';
  const won = tallies.filter(({ winningPicks }, at) => winningPicks.includes(ownPicks[at] ?? -1));
  return `You won ${won.length} of ${counted(rounds, 'round')}${firstRound > 1 ? ' since you joined' : ''}.`;
}

/** It is judged by the view, so that it names the pick's own round however late the answer comes. */
function whyNotCounted({ round, pick, error }: Sent, view: View): string | undefined {
  const isClosed = round <= view.tallies.length;
  const counting = (isClosed ? view.ownPicks[round - 1] : view.pick) ?? null;
  if (counting === pick) return undefined;
  if (counting !== null)
    return `You had already picked ${counting} in round ${round}, so ${pick} does not count.`;
  if (isClosed)
    return `Round ${round} closed before your pick of ${pick} arrived, so it does not count.`;
  return error && `Your pick of ${pick} for round ${round} does not count: ${error.message}.`;
}

function verdict({ tallies, ownPicks, firstRound = 1 }: View, sent: Sent | undefined): string {
  const { round, winningPicks } = tallies.at(-1)!;
  const own = ownPicks.at(-1) ?? null;
  if (round < firstRound) return 'played before you joined';
  if (own === null) return sent?.round === round ? 'your pick came too late' : 'you made no pick';
  return winningPicks.includes(own)
    ? `you won, with ${own}`
    : `you picked ${own}, and ${winningPicks.join(' and ')} won`;
}

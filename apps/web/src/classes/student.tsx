import type { TwoThirds } from '@cairn/games/two-thirds';
import { GatewayError } from '@cairn/protocol/gateway';
import { useState, type ReactElement } from 'react';
import { Link, useLocation } from 'wouter';
import { NumberLine } from '../games/two-thirds/number-line';
import { gateway, useAction } from '../gateway';
import { useWatch } from '../match/use-watch';
import { YourMove } from '../match/your-move';
import { Field, Form } from '../parts/form';
import { Loading, Offline, Problem, sentence } from '../parts/states';
import { Title } from '../parts/title';
import { keep, recall } from '../secrets';
import './classes.css';

/** A student's phone: one field and one button at every step. */
export default function Student({ code: typed }: { code: string | undefined }): ReactElement {
  const code = typed?.toUpperCase();
  const [place, setPlace] = useState(() => (code ? recall(`class:${code}`) : undefined));
  const [, navigate] = useLocation();
  const action = useAction();

  function settle(next: typeof place): void {
    keep(`class:${code}`, next);
    setPlace(next);
  }

  return (
    <div className="student stack">
      {place ? (
        <Seat {...place} onJoinAgain={() => settle(undefined)} />
      ) : (
        <Title text="Join the class" />
      )}
      {!code && (
        <Form
          action={action}
          className="card"
          onSubmit={async (text) => navigate(`/j/${text('code').replace(/\W/g, '')}`)}
        >
          <Field label="The code on the screen" name="code" autoCapitalize="characters" autoFocus />
          <button className="primary">Continue</button>
        </Form>
      )}
      {code && !place && (
        <Form
          action={action}
          className="card"
          onSubmit={async (text) =>
            settle(await gateway.call('joinClass', { code, name: text('name') }))
          }
        >
          <Field label="Your name" name="name" maxLength={32} autoFocus />
          <button className="primary">Join</button>
        </Form>
      )}
      {action.error instanceof GatewayError && action.error.refused === 'NO_SUCH_CLASS' && (
        <Link href="/j">Type the code again</Link>
      )}
    </div>
  );
}

function Seat({
  matchId,
  ticket,
  onJoinAgain,
}: {
  matchId: string;
  ticket: string;
  onJoinAgain(): void;
}): ReactElement {
  const { update, untilMs, dismissed, isOffline, refusal, move } = useWatch(matchId, ticket);
  if (refusal || dismissed) {
    return (
      <>
        <Title text="You are not in this class" />
        <Problem error={refusal ?? new Error(dismissed)} />
        <button onClick={onJoinAgain}>Join under another name</button>
      </>
    );
  }
  if (!update) return isOffline ? <Offline /> : <Loading what="the class" />;

  const { round, pick, tallies, ownPicks } = update.view as unknown as TwoThirds['view'];
  const [last, own = null] = [tallies.at(-1), ownPicks.at(-1)];
  const verdict =
    own === null
      ? 'you made no pick'
      : last?.winningPicks.includes(own)
        ? `you won, with ${own}`
        : `you picked ${own}, and ${last?.winningPicks.join(' and ')} won`;
  return (
    <>
      <Title text={update.name ?? ''} />
      {isOffline && !update.end && <Offline />}
      {update.end ? (
        <p className="card result" role="status">
          The class has ended.{' '}
          {update.end.status === 'won' ? update.end.text : sentence(update.end.text)}
        </p>
      ) : (
        <YourMove
          update={update}
          untilMs={untilMs}
          move={move}
          idle={
            pick === null
              ? `Waiting for round ${round + 1} to open`
              : `You picked ${pick}. Waiting for the round to close`
          }
        />
      )}
      {last && (
        <section className="card">
          <h2>
            Round {last.round}: {verdict}
          </h2>
          <NumberLine tally={last} own={own} />
        </section>
      )}
    </>
  );
}

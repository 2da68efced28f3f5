import { useState, type ReactElement } from 'react';
import { Link, useLocation } from 'wouter';
import { entryOf } from '../games/catalogue';
import { gateway, useAction } from '../gateway';
import { Field, Form } from '../parts/form';
import { labelOf } from '../parts/states';
import { Title } from '../parts/title';
import { keep, recall } from '../secrets';
import { OptionFields, readMatchInput, type GameInfo } from './options';
import { WithGame } from './with-game';

/** A match between bots, with the user's own options and files. */
export default function NewMatch({ game }: { game: string }): ReactElement {
  return (
    <>
      <Title text={`${entryOf(game).title}: your own match`} />
      <WithGame name={game}>{(info) => <MatchForm game={info} />}</WithGame>
    </>
  );
}

function MatchForm({ game }: { game: GameInfo }): ReactElement {
  const [, navigate] = useLocation();
  const [warned, setWarned] = useState<{ matchId: string; warnings: string[] }>();
  const action = useAction();

  async function start(text: (name: string) => string, data: FormData): Promise<void> {
    if (!/^\d*$/.test(text('pace'))) throw new Error('the pause is a whole number of milliseconds');
    const { matchId, key, warnings } = await gateway.call('createMatch', {
      ...(await readMatchInput(game, data)),
      strategies: text('strategies') ? text('strategies').split(/[,\s]+/) : undefined,
      seed: text('seed') || undefined,
      paceMs: Number(text('pace')),
      open: true,
      operatorToken: recall('operatorToken'),
    });
    keep(`key:${matchId}`, key);
    if (warnings.length > 0) setWarned({ matchId, warnings });
    else navigate(`/m/${matchId}`);
  }

  return (
    <Form action={action} onSubmit={start} className="card narrow">
      <p className="muted">
        Bots play it, and anybody on this server can watch. Leave a field empty for its default;
        with no file, an example is used.
      </p>
      <OptionFields game={game} />
      {game.strategies.length > 1 && (
        <Field
          label="Strategies"
          name="strategies"
          hint={`By seat, repeated round the table: ${game.strategies.slice(0, 6).join(', ')}.`}
        />
      )}
      <Field
        label={labelOf('paceMs')}
        name="pace"
        inputMode="numeric"
        defaultValue={entryOf(game.name).demo.paceMs}
        hint="In milliseconds; 0 for full speed."
      />
      <Field label="Seed" name="seed" hint="Any text. It fixes the deal." />
      <button className="primary">Start the match</button>
      {warned && (
        <div className="notice warning" role="alert">
          <ul>
            {warned.warnings.map((warning) => (
              <li key={warning}>{warning}</li>
            ))}
          </ul>
          The match has started all the same. <Link href={`/m/${warned.matchId}`}>Watch it</Link>.
        </div>
      )}
    </Form>
  );
}

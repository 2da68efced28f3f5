import type { RequestOf } from '@cairn/protocol/gateway';
import { useId, useState, type ReactElement } from 'react';
import { useLocation } from 'wouter';
import { entryOf } from '../games/catalogue';
import { useHowTo } from '../games/use-how-to';
import { gateway, useAction, useQuery } from '../gateway';
import { OptionFields, readMatchInput, type GameInfo } from '../pages/options';
import { Field, Form } from '../parts/form';
import { Title } from '../parts/title';
import { keep, recall } from '../secrets';

const FIRST_GAME = 'two-thirds';

interface FormProps {
  open(request: RequestOf<'createClass'>): Promise<void>;
}

/** Opens a class. This browser keeps its key, and so becomes the projector. */
export default function Teach(): ReactElement {
  const [, navigate] = useLocation();
  const id = useId();
  const [name, setName] = useState(FIRST_GAME);
  const games = useQuery('games', {}).data?.games.filter(({ hasClasses }) => hasClasses);
  const game = games?.find((each) => each.name === name);

  async function open(request: RequestOf<'createClass'>): Promise<void> {
    const operatorToken = recall('operatorToken');
    const { matchId, key } = await gateway.call('createClass', { ...request, operatorToken });
    keep(`key:${matchId}`, key);
    navigate(`/teach/${matchId}`);
  }

  return (
    <>
      <Title text="Teach a class" />
      <p className="lead">
        Put this browser on the projector. Up to 1,000 students join by phone, with no account.
      </p>
      <div className="card narrow stack">
        <div className="field">
          <label htmlFor={id}>Game</label>
          <select id={id} value={name} onChange={({ target }) => setName(target.value)}>
            {(games?.map((each) => each.name) ?? [FIRST_GAME]).map((each) => (
              <option key={each} value={each}>
                {entryOf(each).title}
              </option>
            ))}
          </select>
        </div>
        {game && name !== FIRST_GAME ? (
          <GameForm key={name} game={game} open={open} />
        ) : (
          <TwoThirdsForm open={open} />
        )}
      </div>
    </>
  );
}

function TwoThirdsForm({ open }: FormProps): ReactElement {
  const submit = (text: (name: string) => string): Promise<void> =>
    open({
      game: FIRST_GAME,
      options: { rounds: text('rounds'), deadline: text('deadline') || 0 },
      autoClose: text('autoClose') !== '',
    });
  return (
    <Form action={useAction()} onSubmit={submit}>
      <p>
        Everybody plays in one room, and picks a number from 0 to 100. The nearest to two thirds of
        the average wins the round.
      </p>
      <Field label="Rounds" name="rounds" inputMode="numeric" defaultValue="3" />
      <Field
        label="Seconds for a round"
        name="deadline"
        inputMode="numeric"
        defaultValue="0"
        hint="With 0 there is no clock, and you close each round yourself."
      />
      <Field
        label="Close a round once everybody has picked"
        name="autoClose"
        type="checkbox"
        hint="Wait for latecomers before you open a round. You can still close one yourself."
      />
      <button className="primary">Open the class</button>
    </Form>
  );
}

/** The form for any other game, which is made from its options. */
function GameForm({ game, open }: FormProps & { game: GameInfo }): ReactElement {
  const { hasGroups, options } = game;
  // A single room takes whoever joins.
  const asked = { ...game, options: options.filter(({ name }) => hasGroups || name !== 'players') };
  const submit = async (text: (name: string) => string, data: FormData): Promise<void> =>
    open({
      ...(await readMatchInput(asked, data)),
      moveSeconds: text('moveSeconds') ? Number(text('moveSeconds')) : undefined,
    });
  return (
    <Form action={useAction()} onSubmit={submit}>
      <p>{useHowTo(game.name)}</p>
      {hasGroups && (
        <p>
          Each time you start a round, the students are dealt into new groups, and each group plays
          one whole match. These options are for that match, so the number of players is the size of
          a group.
        </p>
      )}
      <OptionFields game={asked} />
      {hasGroups && (
        <Field
          label="Seconds for a move"
          name="moveSeconds"
          inputMode="numeric"
          defaultValue="60"
          hint="After that, the default move is made, so an absent student cannot hold up a group."
        />
      )}
      <button className="primary">Open the class</button>
    </Form>
  );
}

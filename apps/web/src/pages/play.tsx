import type { ReactElement } from 'react';
import { useLocation } from 'wouter';
import { entryOf } from '../games/catalogue';
import { gateway, useAction } from '../gateway';
import { Field, Form } from '../parts/form';
import { WithNickname, type Player } from '../parts/nickname';
import { Title } from '../parts/title';
import { recall } from '../secrets';
import { OptionFields, readMatchInput, type GameInfo } from './options';
import { WithGame } from './with-game';

const MAX_BOTS = 3;

/** Opens a table: with bots and at once, or for friends to join. */
export default function Play({ game }: { game: string }): ReactElement {
  const { title, howTo } = entryOf(game);
  return (
    <>
      <Title text={`Play ${title}`} />
      <p className="lead">{howTo}</p>
      <WithGame name={game}>
        {(info) => (
          <WithNickname>{(player) => <TableForm game={info} player={player} />}</WithNickname>
        )}
      </WithGame>
    </>
  );
}

function TableForm({ game, player }: { game: GameInfo; player: Player }): ReactElement {
  const [, navigate] = useLocation();
  const action = useAction();
  const client = gateway.as(player.ticket);

  async function open(text: (name: string) => string, data: FormData): Promise<void> {
    const name =
      text('table') ||
      `${[...player.name].slice(0, 12).join('')} #${Math.floor(1000 + Math.random() * 9000)}`;
    const { table } = await client.call('createTable', {
      ...(await readMatchInput(game, data)),
      name,
      operatorToken: recall('operatorToken'),
    });
    await client.call('joinTable', { name });
    if (text('against') === 'friends')
      return navigate(`/table?${new URLSearchParams({ name: table.name })}`);
    const bots = text('players') ? table.seats - 1 : Math.min(table.seats - 1, MAX_BOTS);
    for (let bot = 0; bot < bots; bot++) await client.call('addBot', { name });
    navigate(`/m/${(await client.call('startTable', { name })).matchId}`);
  }

  return (
    <Form action={action} onSubmit={open} className="card narrow">
      <p>
        You are{' '}
        <b>
          <bdi>{player.name}</bdi>
        </b>
        .
      </p>
      <div className="row">
        <button className="primary" name="against" value="bots">
          Play against bots
        </button>
        <button name="against" value="friends">
          Open a table for friends
        </button>
      </div>
      <details>
        <summary>Options</summary>
        <div className="form">
          <Field label="The table’s name" name="table" maxLength={32} />
          <OptionFields game={game} />
        </div>
      </details>
    </Form>
  );
}

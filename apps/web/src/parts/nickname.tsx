import type { ReactElement, ReactNode } from 'react';
import { gateway, useAction, useQuery } from '../gateway';
import { keep, recall, useHeld } from '../secrets';
import { Field, Form } from './form';

export type Player = NonNullable<ReturnType<typeof recall<'player'>>>;

/** Asks for a nickname, unless this browser has a ticket that the server knows. All its tabs share that ticket. */
export function WithNickname({ children }: { children(player: Player): ReactNode }): ReactElement {
  const player = useHeld('player');
  const action = useAction();

  async function take(text: (name: string) => string): Promise<void> {
    const taken = await gateway.call('createTicket', { name: text('name') });
    // Another tab may have taken a nickname meanwhile, and may be using it for a seat.
    if (recall('player')?.ticket === player?.ticket) keep('player', taken);
  }

  const form = (
    <Form action={action} onSubmit={take} className="card narrow">
      <Field
        label="Your nickname"
        name="name"
        maxLength={32}
        autoFocus
        hint="Others see it at tables and on the leaderboard. This browser keeps its ticket."
      />
      <button className="primary">Continue</button>
    </Form>
  );
  return player ? (
    <IfKnown ticket={player.ticket} otherwise={form}>
      {children(player)}
    </IfKnown>
  ) : (
    form
  );
}

function IfKnown({
  ticket,
  otherwise,
  children,
}: {
  ticket: string;
  otherwise: ReactNode;
  children: ReactNode;
}): ReactNode {
  return useQuery('ticket', {}, 0, ticket).error?.refused === 'NO_TICKET' ? otherwise : children;
}

import type { ReactElement } from 'react';
import { useLocation } from 'wouter';
import { gateway, useAction } from '../gateway';
import { Field, Form } from '../parts/form';
import { Title } from '../parts/title';
import { keep, recall } from '../secrets';

/** Opens a class. This browser keeps its key, and so becomes the projector. */
export default function Teach(): ReactElement {
  const [, navigate] = useLocation();
  const action = useAction();

  async function open(text: (name: string) => string): Promise<void> {
    const { matchId, key } = await gateway.call('createClass', {
      operatorToken: recall('operatorToken'),
      game: 'two-thirds',
      options: { rounds: text('rounds'), deadline: text('deadline') || 0 },
      autoClose: text('autoClose') !== '',
    });
    keep(`key:${matchId}`, key);
    navigate(`/teach/${matchId}`);
  }

  return (
    <>
      <Title text="Teach Two Thirds" />
      <p className="lead">
        Put this browser on the projector. Up to 1,000 students join by phone, with no account, and
        each picks a number from 0 to 100. The nearest to two thirds of the average wins the round.
      </p>
      <Form action={action} onSubmit={open} className="card narrow">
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
    </>
  );
}

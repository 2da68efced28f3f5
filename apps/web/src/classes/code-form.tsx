import type { ReactElement } from 'react';
import { useLocation } from 'wouter';
import { useAction } from '../gateway';
import { Field, Form } from '../parts/form';

/** Asks for a class's code, and goes to that class. */
export function CodeForm({ autoFocus }: { autoFocus?: boolean }): ReactElement {
  const [, navigate] = useLocation();
  const action = useAction();
  return (
    <Form
      action={action}
      className="card"
      onSubmit={async (text) => navigate(`/j/${text('code').replace(/\W/g, '')}`)}
    >
      <Field
        label="The code on the screen"
        name="code"
        autoCapitalize="characters"
        autoFocus={autoFocus}
      />
      <button className="primary">Continue</button>
    </Form>
  );
}

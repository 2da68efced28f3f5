import { listNames } from '@cairn/engine';
import { useState, type ReactElement } from 'react';
import { Field } from '../parts/form';
import { Problem } from '../parts/states';
import type { Scene, Turn } from './scene';

/** The picture of a game that has none of its own. */
export function Picture({ view, overview, names }: Scene): ReactElement {
  return (
    <div className="card">
      <p>Players: {listNames(names)}</p>
      <dl className="facts">
        {Object.entries({ ...view, ...(overview as object) }).map(([field, value]) => (
          <div key={field}>
            <dt>{field}</dt>
            <dd>
              <code>{JSON.stringify(value)}</code>
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

export function Controls({ move }: Turn): ReactElement {
  const [error, setError] = useState<Error>();
  function submit(data: FormData): void {
    try {
      move(JSON.parse(String(data.get('action'))));
    } catch {
      setError(new Error('that is not JSON'));
    }
  }
  return (
    <form className="form" action={submit}>
      <Field label="Your move, as JSON" name="action" />
      <button className="primary">Move</button>
      <Problem error={error} />
    </form>
  );
}

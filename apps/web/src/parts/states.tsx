import { GatewayError } from '@cairn/protocol/gateway';
import { useId, type ReactElement, type ReactNode } from 'react';
import { keep } from '../secrets';

export function Loading({ what }: { what: string }): ReactElement {
  return (
    <p className="state loading" role="status">
      Loading {what}…
    </p>
  );
}

export function Empty({ children }: { children: ReactNode }): ReactElement {
  return <p className="state">{children}</p>;
}

export function Offline(): ReactElement {
  return (
    <p className="notice warning" role="status">
      The server does not answer. Trying again…
    </p>
  );
}

/** An error's own words, as a sentence. An option is named as its field is, and not as a flag. */
export function Problem({ error }: { error: Error | undefined }): ReactElement | null {
  if (error instanceof GatewayError && error.refused === 'NOT_OPERATOR') return <AskForToken />;
  return error ? (
    <p className="notice bad" role="alert">
      {sentence(
        error.message.replace(/^--([a-z-]+) /, (_, flag) => `${flag.replaceAll('-', ' ')} `),
      )}
    </p>
  ) : null;
}

function AskForToken(): ReactElement {
  const id = useId();
  return (
    <div className="notice warning field" role="alert">
      <label htmlFor={id}>Operator’s token</label>
      <input
        id={id}
        type="password"
        autoComplete="off"
        onChange={({ target }) => keep('operatorToken', target.value.trim())}
      />
      <small>
        Only the operator may start games and classes on this server. Enter the token that the
        server was started with, and try again. This browser remembers it.
      </small>
    </div>
  );
}

/** What stands in place of a reading that has not come, or above one that has gone stale. */
export function Pending({
  reading: { data, error },
  what,
}: {
  reading: { data?: unknown; error?: Error };
  what: string;
}): ReactElement | null {
  if (error instanceof GatewayError && error.isRetryable) return <Offline />;
  if (error) return <Problem error={error} />;
  return data === undefined ? <Loading what={what} /> : null;
}

export function sentence(text: string): string {
  // A file's name keeps its case.
  const opening = /^[a-z]+[,:]? /.test(text) ? text.charAt(0).toUpperCase() + text.slice(1) : text;
  return /[.?!]$/.test(opening) ? opening : `${opening}.`;
}

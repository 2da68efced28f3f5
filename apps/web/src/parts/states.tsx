import { InputError, type ErrorDetail } from '@cairn/engine';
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

/** The fields of a request whose labels are not simply their names. */
const LABELS = new Map([['paceMs', 'Pause before each move']]);

/** The label of a request's field: "Max turns" for `maxTurns`. */
export function labelOf(field: string): string {
  const words = field.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return LABELS.get(field) ?? words.charAt(0).toUpperCase() + words.slice(1);
}

/** The field that an error is about, whether the gateway or the page found the error. */
export function detailOf(error: Error): ErrorDetail | undefined {
  return error instanceof GatewayError || error instanceof InputError ? error.detail : undefined;
}

/** Shows an error as a sentence. An error about one field names that field by its label. */
export function Problem({ error }: { error: Error | undefined }): ReactElement | null {
  if (!error) return null;
  if (error instanceof GatewayError && error.refused === 'NOT_OPERATOR') return <AskForToken />;
  const detail = detailOf(error);
  return (
    <p className="notice bad" role="alert">
      {sentence(detail ? `${labelOf(detail.field)} ${detail.problem}` : error.message)}
    </p>
  );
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

/** Shows that a query is loading or has failed. It shows nothing once the query has a current answer. */
export function Pending({
  query: { data, error },
  what,
}: {
  query: { data?: unknown; error?: Error };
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

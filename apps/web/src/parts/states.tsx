import { GatewayError } from '@cairn/protocol/gateway';
import type { ReactElement, ReactNode } from 'react';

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
  return error ? (
    <p className="notice bad" role="alert">
      {sentence(
        error.message.replace(/^--([a-z-]+) /, (_, flag) => `${flag.replaceAll('-', ' ')} `),
      )}
    </p>
  ) : null;
}

/** What stands in place of a reading that has not come, or above one that has gone stale. */
export function Pending({
  reading: { data, error },
  what,
}: {
  reading: { data?: unknown; error?: Error };
  what: string;
}): ReactElement | null {
  if (error instanceof GatewayError && error.isPassing) return <Offline />;
  if (error) return <Problem error={error} />;
  return data === undefined ? <Loading what={what} /> : null;
}

export function sentence(text: string): string {
  // A file's name keeps its case.
  const opening = /^[a-z]+[,:]? /.test(text) ? text.charAt(0).toUpperCase() + text.slice(1) : text;
  return /[.?!]$/.test(opening) ? opening : `${opening}.`;
}

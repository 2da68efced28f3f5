import type { ReactElement, ReactNode } from 'react';

/** A page's heading, which is also its tab's title. */
export function Title({ text, children }: { text: string; children?: ReactNode }): ReactElement {
  return (
    <div className="title">
      <title>{`${text} · Cairn`}</title>
      <h1>{text}</h1>
      {children}
    </div>
  );
}

import { counted, type Breach } from '@cairn/engine';
import type { ReactElement } from 'react';
import { sentence } from '../parts/states';
import type { Examined } from './examine';

const LINES_AROUND = 3;
const MAX_LINE_SHOWN = 300;
const MAX_BREACHES_LISTED = 50;

/** What a check found, with the first breach in place. */
export function Verdict({
  examined: { passed, breaches, unreadable, linesOfBreach = [] },
}: {
  examined: Examined;
}): ReactElement {
  const [first, ...more] = breaches;
  return (
    <>
      {unreadable.map((line) => (
        <p key={line} className="notice warning" role="alert">
          <b>This could not be judged.</b> {sentence(line)}
        </p>
      ))}
      {first && (
        <section className="card breach" role="alert">
          <h2>The first breach: {first.rule}</h2>
          <p>
            <b>
              {first.file}, line {first.line}:
            </b>{' '}
            {first.message}
          </p>
          <Excerpt breach={first} lines={[...linesOfBreach]} />
          {more.length > 0 && (
            <details>
              <summary>{counted(more.length, 'more breach', 'more breaches')}</summary>
              <ul>
                {more.slice(0, MAX_BREACHES_LISTED).map(({ file, line, rule, message }, at) => (
                  <li key={at}>
                    {file}:{line}: {rule}: {message}
                  </li>
                ))}
              </ul>
              {more.length > MAX_BREACHES_LISTED && (
                <p>
                  These are the first {MAX_BREACHES_LISTED}. <code>cairn verify</code> lists them
                  all.
                </p>
              )}
            </details>
          )}
        </section>
      )}
      {passed.map((line) => (
        <p key={line} className="notice good" role="status">
          <b>Verified in this browser.</b> {sentence(line)}
        </p>
      ))}
    </>
  );
}

function Excerpt({ breach, lines }: { breach: Breach; lines: string[] }): ReactElement {
  const from = Math.max(0, breach.line - 1 - LINES_AROUND);
  return (
    <ol className="excerpt" start={from + 1}>
      {lines.slice(from, breach.line + LINES_AROUND).map((line, at) => {
        const text = line.length > MAX_LINE_SHOWN ? `${line.slice(0, MAX_LINE_SHOWN)}…` : line;
        return <li key={at}>{from + at + 1 === breach.line ? <mark>{text}</mark> : text}</li>;
      })}
    </ol>
  );
}

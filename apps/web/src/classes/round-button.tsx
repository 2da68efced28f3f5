import type { GatewayError } from '@cairn/protocol/gateway';
import { useEffect, useState, type ReactElement } from 'react';
import { Problem } from '../parts/states';

/** Longer than the gap in a double click. */
const REST_MS = 800;
const UNANSWERED = new Error('the server did not answer; press the button again');

interface Props {
  label: string;
  /** A question that the host must confirm first. */
  warning?: string;
  send(): Promise<unknown>;
}

/** The button that opens and closes rounds. Neither can be undone, so the button is disabled briefly after each change. */
export function RoundButton({ label, warning, send }: Props): ReactElement {
  const [readyFor, setReadyFor] = useState(label);
  // A press is forgotten once the round has changed, so that a lost answer does not block the next press.
  const [pressed, setPressed] = useState<{ label: string; error?: Error }>();
  const error = pressed?.label === label ? pressed.error : undefined;
  const isSending = pressed?.label === label && !error;
  useEffect(() => {
    const timer = setTimeout(() => setReadyFor(label), REST_MS);
    return () => clearTimeout(timer);
  }, [label]);

  function press(): void {
    if (readyFor !== label || isSending) return;
    if (warning && !confirm(warning)) return;
    setPressed({ label });
    send().catch((refusal: GatewayError) => {
      const error = refusal.refused === 'UNAVAILABLE' ? UNANSWERED : refusal;
      setPressed((last) => (last?.label === label ? { label, error } : last));
    });
  }

  return (
    <>
      <button className="primary" aria-disabled={readyFor !== label || isSending} onClick={press}>
        {isSending ? 'Sending…' : label}
      </button>
      <Problem error={error} />
    </>
  );
}

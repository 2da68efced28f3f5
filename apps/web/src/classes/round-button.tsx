import type { GatewayError } from '@cairn/protocol/gateway';
import { useEffect, useState, type ReactElement } from 'react';
import { Problem } from '../parts/states';

/** Longer than the gap in a double click. */
const REST_MS = 800;
const UNANSWERED = new Error('the server did not answer; press the button again');

export interface RoundProps {
  round: number;
  isOpen: boolean;
  picked: number;
  steer(kind: 'open' | 'close' | 'end'): Promise<unknown>;
}

/** The button that opens and closes rounds. Neither can be undone, so the button is disabled briefly after each change. */
export function RoundButton({ round, isOpen, picked, steer }: RoundProps): ReactElement {
  const label = isOpen ? `Close round ${round}` : `Open round ${round + 1}`;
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
    if (isOpen && picked === 0 && !confirm('Nobody has picked. Close the round all the same?'))
      return;
    setPressed({ label });
    steer(isOpen ? 'close' : 'open').catch((refusal: GatewayError) => {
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

import { useEffect, useState, type ReactElement } from 'react';

/** Longer than the gap in a double click. */
const REST_MS = 800;

interface Props {
  round: number;
  isOpen: boolean;
  picked: number | undefined;
  steer(kind: 'open' | 'close'): void;
}

/** The button that opens and closes rounds. Neither can be undone, so the button is disabled briefly after each change. */
export function RoundButton({ round, isOpen, picked, steer }: Props): ReactElement {
  const label = isOpen ? `Close round ${round}` : `Open round ${round + 1}`;
  const [readyFor, setReadyFor] = useState(label);
  useEffect(() => {
    const timer = setTimeout(() => setReadyFor(label), REST_MS);
    return () => clearTimeout(timer);
  }, [label]);

  function press(): void {
    if (readyFor !== label) return;
    if (!isOpen) steer('open');
    else if (picked || confirm('Nobody has picked. Close the round all the same?')) steer('close');
  }

  return (
    <button className="primary" aria-disabled={readyFor !== label} onClick={press}>
      {label}
    </button>
  );
}

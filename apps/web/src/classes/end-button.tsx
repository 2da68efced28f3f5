import { counted } from '@cairn/engine';
import { useState, type ReactElement } from 'react';
import { useAction } from '../gateway';
import { Problem } from '../parts/states';
import { Dialog } from './dialog';
import type { RoundProps } from './round-button';

/** Ends the class with a result. If the open round has picks, the host chooses whether they count. */
export function EndButton(props: RoundProps): ReactElement {
  const [isAsking, setIsAsking] = useState(false);
  return (
    <>
      <button onClick={() => setIsAsking(true)}>End the class</button>
      {isAsking && (
        <Dialog title="End the class?" closeLabel="Cancel" onClose={() => setIsAsking(false)}>
          <Choices {...props} />
        </Dialog>
      )}
    </>
  );
}

function Choices({ round, isOpen, picked, steer }: RoundProps): ReactElement {
  const action = useAction();
  const end = (): Promise<unknown> => steer('end');
  return (
    <>
      {isOpen && picked > 0 ? (
        <>
          <p>
            Round {round} is still open, and has {counted(picked, 'pick')}.
          </p>
          <div className="row">
            <button className="primary" onClick={() => action.run(() => steer('close').then(end))}>
              Score round {round}, and end
            </button>
            <button onClick={() => action.run(end)}>Discard round {round}, and end</button>
          </div>
        </>
      ) : (
        <>
          <p>The rounds that have closed decide who wins. The class cannot be opened again.</p>
          <div className="row">
            <button className="primary" onClick={() => action.run(end)}>
              End it now
            </button>
          </div>
        </>
      )}
      {action.isBusy && <p role="status">Ending the class…</p>}
      <Problem error={action.error} />
    </>
  );
}

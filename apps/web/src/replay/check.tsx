import { grouped, InputError, sum } from '@cairn/engine';
import { useState, type ReactElement } from 'react';
import { readChosen } from '../files';
import { useAction } from '../gateway';
import { Loading, Problem } from '../parts/states';
import { Title } from '../parts/title';
import { examine, loaded, MAX_CHECKED_BYTES, type Examined } from './examine';
import { Player } from './player';
import { Verdict } from './verdict';

/** Checks files that are dropped on the page. They never leave the browser. */
export default function Check(): ReactElement {
  const [examined, setExamined] = useState<Examined>();
  const [progress, setProgress] = useState('');
  const action = useAction();

  function check(chosen: File[]): void {
    if (chosen.length === 0) return;
    action.run(async () => {
      setExamined(undefined);
      setProgress('');
      if (sum(chosen.map(({ size }) => size)) > MAX_CHECKED_BYTES)
        throw new InputError(
          `the page checks up to ${MAX_CHECKED_BYTES / 2 ** 20} MiB at a time; cairn verify has no such limit`,
        );
      const files = await Promise.all(
        chosen.map(async (file) => loaded(file.name, await readChosen(file, MAX_CHECKED_BYTES))),
      );
      setExamined(
        await examine(files, (line, lines) =>
          setProgress(`: line ${grouped(line)} of ${grouped(lines)}`),
        ),
      );
    });
  }

  return (
    <div
      className="stack dropping"
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => {
        event.preventDefault();
        check([...event.dataTransfer.files]);
      }}
    >
      <Title text="Check a match" />
      <label className="drop">
        <span>
          Drop a <code>match.jsonl</code> here, with any files that were written beside it, or the{' '}
          <code>playerN_output.txt</code> files of any Pebble Game program. They are checked in this
          browser, and sent nowhere.
        </span>
        <input
          type="file"
          multiple
          onChange={({ target }) => {
            check([...(target.files ?? [])]);
            // Clearing the input lets the user choose the same file again after correcting it.
            target.value = '';
          }}
        />
      </label>
      {action.isBusy && <Loading what={`and checking${progress}`} />}
      <Problem error={action.error} />
      {examined && <Verdict examined={examined} />}
      {examined?.timeline && (
        <Player
          timeline={examined.timeline}
          startAt={examined.breaches.length > 0 ? examined.timeline.entries.length : 0}
        />
      )}
    </div>
  );
}

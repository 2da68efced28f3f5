import { grouped, RECORD_FILE } from '@cairn/engine';
import { useState, type ReactElement } from 'react';
import useSWRImmutable from 'swr/immutable';
import { readChosen } from '../files';
import { entryOf } from '../games/catalogue';
import { gateway } from '../gateway';
import { Pending } from '../parts/states';
import { Title } from '../parts/title';
import { recall } from '../secrets';
import { examine, loaded, MAX_CHECKED_BYTES, type Examined } from './examine';
import { Player } from './player';
import { Verdict } from './verdict';

/** Fetches a finished match's record, checks it here, and plays it back. */
export default function ReplayPage({ matchId }: { matchId: string }): ReactElement {
  const [progress, setProgress] = useState('');

  async function load(): Promise<Examined> {
    const response = await gateway.as(recall(`key:${matchId}`)).file(matchId, RECORD_FILE);
    const text = await readChosen(
      new File([await response.blob()], RECORD_FILE),
      MAX_CHECKED_BYTES,
    );
    return examine([loaded(RECORD_FILE, text)], (line, lines) =>
      setProgress(`: line ${grouped(line)} of ${grouped(lines)}`),
    );
  }

  const reading = useSWRImmutable<Examined, Error>(['replay', matchId], load, {
    compare: Object.is,
    revalidateOnMount: true,
  });
  const tape = reading.data?.tape;
  return (
    <div className="stack">
      <Title text={tape ? `${entryOf(tape.game.rules.name).title}: replay` : 'Replay'} />
      <Pending reading={reading} what={`and checking the record${progress}`} />
      {reading.data && <Verdict examined={reading.data} />}
      {tape && <Player tape={tape} />}
    </div>
  );
}

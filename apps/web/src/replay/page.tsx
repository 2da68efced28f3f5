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

  const query = useSWRImmutable<Examined, Error>(['replay', matchId], load, {
    compare: Object.is,
    revalidateOnMount: true,
  });
  const timeline = query.data?.timeline;
  return (
    <div className="stack">
      <Title text={timeline ? `${entryOf(timeline.game.name).title}: replay` : 'Replay'} />
      <Pending query={query} what={`and checking the record${progress}`} />
      {query.data && <Verdict examined={query.data} />}
      {timeline && <Player timeline={timeline} />}
    </div>
  );
}

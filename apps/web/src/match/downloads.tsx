import { counted } from '@cairn/engine';
import { ARCHIVE_FILE } from '@cairn/protocol/gateway';
import type { ReactElement } from 'react';
import { download } from '../download';
import { gateway, useAction, useQuery } from '../gateway';
import { Pending, Problem } from '../parts/states';
import { recall } from '../secrets';
import './downloads.css';

/** A longer list of files starts folded. */
const MAX_UNFOLDED = 10;

/** Offers each file of a finished match, and all of them in one archive. */
export function Downloads({ matchId }: { matchId: string }): ReactElement {
  const key = recall(`key:${matchId}`);
  const query = useQuery('files', { matchId }, 0, key);
  const action = useAction();
  const files = query.data?.files;
  const save = (name: string, saveAs?: string) => () =>
    action.run(() => download(gateway.as(key), matchId, name, saveAs));

  if (!files) return <Pending query={query} what="the list of files" />;
  return (
    <details
      className="card downloads"
      open={files.length <= MAX_UNFOLDED}
      aria-busy={action.isBusy}
    >
      <summary>Download the match’s {counted(files.length, 'file')}</summary>
      <div className="row">
        <button onClick={save(ARCHIVE_FILE, `${matchId}.zip`)}>All in one ZIP archive</button>
        <span className="muted" role="status">
          {action.isBusy && 'Downloading…'}
        </span>
      </div>
      <Problem error={action.error} />
      <ul className="row">
        {files.map((name) => (
          <li key={name}>
            <button onClick={save(name)}>
              <bdi>{name}</bdi>
            </button>
          </li>
        ))}
      </ul>
    </details>
  );
}

import type { GatewayClient } from '@cairn/client/gateway';
import { GatewayError } from '@cairn/protocol/gateway';

/** Fetches one of a match's files. A connection that breaks halfway counts as an unreachable server. */
export async function fetchFile(
  client: GatewayClient,
  matchId: string,
  name: string,
): Promise<Blob> {
  const response = await client.file(matchId, name);
  return response
    .blob()
    .catch(() =>
      Promise.reject(new GatewayError('UNAVAILABLE', `the download of ${name} broke off`)),
    );
}

/** Saves one of a match's files. A plain link could not carry a class's key. */
export async function download(
  client: GatewayClient,
  matchId: string,
  name: string,
  saveAs = name,
): Promise<void> {
  // With the type of plain text, a browser would add ".txt" to the name.
  const href = URL.createObjectURL(new Blob([await fetchFile(client, matchId, name)]));
  Object.assign(document.createElement('a'), { href, download: saveAs }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

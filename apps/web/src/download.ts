import type { GatewayClient } from '@cairn/client/gateway';

/** Saves one of a match's files. A plain link could not carry a class's key. */
export async function download(
  client: GatewayClient,
  matchId: string,
  name: string,
): Promise<void> {
  const text = await (await client.file(matchId, name)).blob();
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

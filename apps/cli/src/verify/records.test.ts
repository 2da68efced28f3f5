// The folders in records/ were written by released versions, and are never to be written again:
// a change that makes one fail has broken what users have stored.
import { games } from '@cairn/games';
import { cairn } from '@cairn/launcher/testing';
import { join } from 'node:path';

it.each(games.map(({ name }) => name))(
  'still verifies and replays a stored match of %s',
  async (game) => {
    const folder = join(__dirname, 'records/format-1', game);
    expect(await cairn(['verify', folder])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(`legal match of ${game}`),
    });
    expect((await cairn(['replay', folder])).status).toBe(0);
  },
);

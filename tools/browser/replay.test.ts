import { cairn, scratchFolder, until } from '@cairn/launcher/testing';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { button, describeSite, sees } from './site.fixture';

describeSite('a finished match', (site) => {
  async function played(request) {
    const { matchId } = await site.client.call('createMatch', request);
    await until(
      'the match has ended',
      async () => (await site.client.call('match', { matchId })).status !== 'running',
    );
    return matchId;
  }

  async function saved(page, name) {
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, name).click(),
    ]);
    return { name: download.suggestedFilename(), path: await download.path() };
  }

  it.each([
    ['pebbles', { players: 2, maxTurns: 50 }, ['player1_output.txt', 'player2_output.txt']],
    ['monsters', { maxMoves: 2 }, ['world.txt']],
    ['colors', {}, ['score.txt']],
  ])('of %s offers each file, and all in one archive', async (game, options, names) => {
    const matchId = await played({ game, options });
    const page = await site.open(`/m/${matchId}`);
    const archive = await saved(page, 'All in one ZIP archive');
    const folder = scratchFolder();
    execFileSync('python3', ['-m', 'zipfile', '--extract', archive.path, folder]);
    expect([archive.name, readdirSync(folder).sort()]).toEqual([
      `${matchId}.zip`,
      ['match.jsonl', ...names],
    ]);
    expect((await cairn(['verify', folder])).stdout).toMatch(
      new RegExp(`^pass: .* ${names.length} files? beside it`),
    );
    for (const name of readdirSync(folder)) {
      const file = await saved(page, name);
      expect([file.name, readFileSync(file.path, 'utf8')]).toEqual([
        name,
        readFileSync(join(folder, name), 'utf8'),
      ]);
    }
    if (game === 'pebbles') await site.visitors.inspect(page, 'result-downloads');
  });

  it('names its winner once in the result', async () => {
    const matchId = await played({
      game: 'pebbles',
      options: { players: 1, bags: Array(3).fill('tens') },
      files: { tens: Array(11).fill(10).join() },
    });
    const page = await site.open(`/m/${matchId}`);
    expect((await page.locator('.result').innerText()).match(/has won/g)).toHaveLength(1);
  });

  it('stays paused when the replay is taken back from its end', async () => {
    const page = await site.open('/');
    await page.clock.install();
    await page.goto(`${site.url}/m/${await played({ game: 'colors' })}/replay`);
    const slider = page.getByRole('slider');
    const length = Number(await slider.getAttribute('max'));
    for (const goBack of [() => button(page, 'Back').click(), () => slider.fill(`${length - 1}`)]) {
      await slider.fill(`${length - 1}`);
      await button(page, 'Play').click();
      await sees(page, `Entry ${length} of`);
      await goBack();
      await page.clock.runFor(5000);
      expect([await slider.inputValue(), await button(page, 'Pause').count()]).toEqual([
        `${length - 1}`,
        0,
      ]);
    }
    await site.visitors.inspect(page, 'replay');
  });

  it('is awaited by its replay, which links to it while it runs', async () => {
    const { matchId, key } = await site.client.call('createMatch', {
      game: 'sheriff',
      paceMs: 60_000,
    });
    const page = await site.open(`/m/${matchId}/replay`);
    await sees(page, 'This match is still running');
    const link = page.getByRole('link', { name: 'Go to the match' });
    expect(await link.getAttribute('href')).toBe(`/m/${matchId}`);
    await site.visitors.inspect(page, 'replay-running');
    await site.client.as(key).call('stop', { matchId });
    await sees(page, 'Verified in this browser');
  });
});

import { gridMap } from '@cairn/games';
import { scratchFolder, until } from '@cairn/launcher/testing';
import { join } from 'node:path';
import { button, describeSite, sees } from './site.fixture';

describeSite('the page', (site) => {
  it.each([
    ['Two Thirds', /^target \d/],
    ['Sheriff of Nottingham', 'The bag really holds'],
    ['Colors', 'dumping five cards'],
    ['Monsters', /has been destroyed by/],
  ])('shows a demo of %s, and replays it', async (title, sign) => {
    const page = await site.open('/');
    await button(page, `Watch a demo of ${title}`).click();
    await sees(page, sign);
    await site.visitors.inspect(page, `watch-${title.split(' ')[0]}`);
    const { matchId, key } = await site.client.call('createMatch', {
      game: title === 'Two Thirds' ? 'two-thirds' : title.split(' ')[0],
    });
    await page.goto(`${site.url}/m/${matchId}`);
    await page.getByRole('link', { name: 'Replay and check it' }).click();
    await sees(page, 'Verified in this browser');
    const picture = () => page.locator('.stage > :first-child > :not(.scrubber)').allInnerTexts();
    await page.locator('.loading').waitFor({ state: 'detached' });
    const first = await picture();
    await button(page, 'End').click();
    await until('the picture has changed', async () => `${await picture()}` !== `${first}`);
    await page.getByRole('slider').fill('0');
    await until('it is back', async () => `${await picture()}` === `${first}`);
    await site.client.as(key).call('stop', { matchId });
  });

  it("starts a match from one's own file, says what is wrong with a bad one, and pans and zooms its map", async () => {
    const folder = scratchFolder({ 'bad.txt': 'Foo up=Bar', 'map.txt': gridMap(82, 82) });
    const page = await site.open('/new/monsters');
    await page.getByLabel('Monsters', { exact: true }).fill('2000');
    await page.getByLabel('Max moves').fill('1');
    await page.getByLabel('Pause').fill('0');
    await page.getByLabel('Map').setInputFiles(join(folder, 'bad.txt'));
    await button(page, 'Start the match').click();
    await sees(page, /bad.txt:1/);
    await site.visitors.inspect(page, 'new-match');
    await page.getByLabel('Map').setInputFiles(join(folder, 'map.txt'));
    await button(page, 'Start the match').click();
    await sees(page, 'The match is over');
    await site.visitors.inspect(page, 'monsters-large');

    const pictures = new Set();
    const looksNew = () =>
      until(
        'the map is redrawn',
        async () =>
          pictures.size <
          pictures.add(await page.locator('canvas').evaluate((canvas) => canvas.toDataURL())).size,
      );
    await looksNew();
    for (const key of ['+', 'ArrowLeft']) await page.locator('canvas').press(key).then(looksNew);
    await page.locator('canvas').hover();
    await page.mouse.wheel(0, -900).then(looksNew);
    await site.visitors.inspect(page, 'monsters-zoomed');
  });

  it('shows a player process being added and killed', async () => {
    const { matchId, key } = await site.client.call('createMatch', {
      game: 'pebbles',
      options: { players: 8 },
      strategies: ['random'],
      paceMs: 20,
    });
    const page = await site.open('/operate');
    const [added] = await site.deployment.start(['player']);
    const { id } = await added.started;
    await sees(page, new RegExp(`${id}: [1-9]`));
    await added.child.stop('SIGKILL');
    await sees(page, `${id}: gone`);
    await site.visitors.inspect(page, 'operate');
    await site.client.as(key).call('stop', { matchId });
  });

  it.each([
    ['/m/none', 'There is no match none'],
    ['/nowhere', 'There is nothing at this address'],
    ['/m/%E0%A4%A', 'There is nothing at this address'],
    ['/a%00b/c', 'There is nothing at this address'],
    ['/a/..%2f..%2fb', 'There is nothing at this address'],
    ['/new/none', 'This server has no such game'],
    ['/m/none/replay', 'There is no match none'],
    ['//', 'There is nothing at this address'],
    ['/teach/none', 'There is no match none'],
    ['/table?name=none', 'This table is not open'],
  ])('explains %s', async (path, text) => {
    const page = await site.open(path);
    await sees(page, text);
    if (!path.includes('%'))
      await site.visitors.inspect(page, `missing${path.replace(/\W+/g, '-')}`);
    const { headers } = await fetch(site.client.url + path, { headers: { accept: 'text/html' } });
    expect(headers.get('content-security-policy')).toContain("script-src 'self'");
  });
});

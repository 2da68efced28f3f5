import { gridMap } from '@cairn/games';
import { scratchFolder, until } from '@cairn/launcher/testing';
import { join } from 'node:path';
import { button, describeSite, sees } from './site.fixture';
import { PHONE } from './test-browser';

describeSite('a form', (site) => {
  const field = (page, label) => page.getByLabel(label, { exact: true });
  const box = (page, label) => page.locator('.field', { has: field(page, label) });
  const matchCount = async () => (await site.client.call('matches', {})).matches.length;

  /** The error beside a field. It must be on the screen, and the field must have the focus. */
  async function errorBeside(page, label) {
    const error = box(page, label).getByRole('alert');
    await error.waitFor();
    await until(`the error of ${label} is in view`, async () => {
      const { y, height } = await error.boundingBox();
      const isFocused = await field(page, label).evaluate((input) => input.matches(':focus'));
      return isFocused && y >= 0 && y + height <= page.viewportSize().height;
    });
    expect(await page.getByRole('alert').count()).toBe(1);
    return error.innerText();
  }

  it.each(
    Object.entries({
      '/new/monsters': [
        ['Monsters', '0', 'must be a whole number from 1 to'],
        ['Stay', 'long', 'takes milliseconds'],
      ],
      '/new/two-thirds': [
        ['Pause before each move', '99999999', 'must be at most 60,000.'],
        ['Pause before each move', 'soon', 'must be a whole number of milliseconds.'],
        ['Seed', 'x'.repeat(201), 'must be at most 200 characters long.'],
        ['Strategies', 'psychic', 'must be among'],
        ['Strategies', 'nash '.repeat(7), 'must name at most 6'],
      ],
      '/teach': [['Seconds for a round', '-1', 'must be a whole number from 0 to']],
    }),
  )('at %s shows each error beside its field, under the same label', async (path, cases) => {
    const page = await site.open(path, { ...PHONE, viewport: { width: 360, height: 400 } });
    for (const [label, value, problem] of cases) {
      await field(page, label).fill(value);
      await page.locator('form .primary').click();
      expect(await errorBeside(page, label)).toContain(`${label} ${problem}`);
      await field(page, label).fill('');
    }
  });

  it('opens the folded options to show an error in them', async () => {
    const page = await site.asPlayer('/play/sheriff', 'folded');
    await page.getByText('Options', { exact: true }).click();
    await field(page, 'Rounds').fill('9');
    await page.getByText('Options', { exact: true }).click();
    await button(page, 'Play against bots').click();
    expect(await errorBeside(page, 'Rounds')).toMatch(/^Rounds must be a whole number from 1 to 5/);
    await field(page, 'Rounds').fill('');
    await field(page, 'The table’s name').fill('a\u200bb');
    await button(page, 'Play against bots').click();
    expect(await errorBeside(page, 'The table’s name')).toMatch(/^The table’s name /);
  });

  it('shows what is wrong with, or missing from, files beside the right field', async () => {
    const folder = scratchFolder({ 'bad.csv': '1,x', 'bag.csv': Array(50).fill(10).join() });
    const page = await site.open('/new/pebbles');
    async function submitWith(number, name) {
      await field(page, `Bags: file ${number}`).setInputFiles(join(folder, name));
      await button(page, 'Start the match').click();
    }
    await submitWith(1, 'bag.csv');
    expect(await errorBeside(page, 'Bags: file 1')).toMatch(/^Bags takes three files/);
    await field(page, 'Bags: file 2').setInputFiles(join(folder, 'bag.csv'));
    await submitWith(3, 'bad.csv');
    expect(await errorBeside(page, 'Bags: file 3')).toMatch(/^bad.csv:1/);
    await site.visitors.inspect(page, 'new-match-error');
    await submitWith(3, 'bag.csv');
    expect(await errorBeside(page, 'Players')).toBe('Players must be given with your own files.');
  });

  it('starts one match despite a warning, and is still filled in after Back', async () => {
    const folder = scratchFolder({ 'map.txt': `${gridMap(4, 4)}\nFoo north=Nowhere\n` });
    const page = await site.open('/new/monsters');
    const before = await matchCount();
    await field(page, 'Map').setInputFiles(join(folder, 'map.txt'));
    await field(page, 'Max moves').fill('1');
    await field(page, 'Monsters').fill('3');
    await page.keyboard.press('Enter');
    await sees(page, 'The match has started all the same');
    await site.visitors.inspect(page, 'new-match-warning');
    await field(page, 'Monsters').press('Enter');
    await sees(page, 'The match is over');
    expect(await matchCount()).toBe(before + 1);

    await page.goBack();
    expect([
      await field(page, 'Monsters').inputValue(),
      await field(page, 'Map').inputValue(),
    ]).toEqual(['3', expect.stringMatching(/map.txt$/)]);
    await button(page, 'Start the match').click();
    await sees(page, 'The match has started all the same');
  });

  it('has hints that are true', async () => {
    const page = await site.open('/new/monsters');
    const hint = (label) => box(page, label).locator('small').innerText();
    const { matchId, key } = await site.client.call('createMatch', {
      game: 'monsters',
      open: true,
    });
    const { config } = await site.client.call('header', { matchId });
    await site.client.as(key).call('stop', { matchId });
    expect(await hint('Max moves')).toContain(
      `The default is ${config.maxMoves} with the example, and 10,000 with your own files.`,
    );
    expect(await hint('Stay')).toContain('milliseconds');
    expect(await hint('Seed')).toContain('timing changes the match');
    await page.goto(`${site.url}/new/colors`);
    expect(await hint('Seed')).toContain('The same seed and options give the same match');
  });
});

import { scratchFolder } from '@cairn/launcher/testing';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { button, describeSite, sees } from './site.fixture';

describeSite(
  'in Firefox, the page',
  (site) => {
    it('starts, shows, replays and checks a match', async () => {
      const page = await site.open('/new/monsters');
      expect(await page.evaluate('navigator.userAgent')).toContain('Firefox/');
      await page.getByLabel('Max moves').fill('some');
      await button(page, 'Start the match').click();
      await sees(page, 'Max moves must be a whole number');
      await page.getByLabel('Max moves').fill('2');
      await page.getByLabel('Pause').fill('0');
      await button(page, 'Start the match').click();
      await button(page, 'world.txt').waitFor();
      const matchId = page.url().split('/').at(-1);
      await page.getByRole('link', { name: 'Replay and check it' }).click();
      await sees(page, 'Verified in this browser');

      const path = join(scratchFolder(), 'match.jsonl');
      writeFileSync(path, await (await site.client.file(matchId, 'match.jsonl')).text());
      await page.getByRole('link', { name: 'Check', exact: true }).click();
      await page.getByLabel('Choose files').setInputFiles(path);
      await sees(page, 'Verified in this browser');
    });

    it('plays a hosted game by its picture', async () => {
      const page = await site.asPlayer('/play/connect-four', 'Fay');
      await button(page, 'Play against bots').click();
      await button(page, /^Column 3, from the bottom/).click();
      await sees(page, 'Fay drops a red disc down column 3');
    });

    it('runs a round of a class', async () => {
      const projector = await site.open('/teach');
      await button(projector, 'Open the class').click();
      const phone = await site.open(`/j/${await projector.locator('.invitation b').innerText()}`);
      await phone.getByLabel('Your name').fill('Ann');
      await button(phone, 'Join').click();
      await sees(phone, 'Waiting for round 1');
      await button(projector, 'Open round 1').click();
      await phone.getByLabel(/your number/).fill('30');
      await phone.keyboard.press('Enter');
      await sees(projector, '1 of 1');
      await button(projector, 'Close round 1').click();
      await sees(phone, /you won/i);
    });
  },
  { browser: 'firefox', env: { CAIRN_GAMES: resolve('examples/games') } },
);

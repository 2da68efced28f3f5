import { scratchFolder, until } from '@cairn/launcher/testing';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createServer } from 'node:tls';
import { button, describeSite, MARKUP, sees } from './site.fixture';
import { PHONE, PLAIN_HOST } from './test-browser';

describeSite('home and the tables', (site) => {
  it('loads in under 250 kB, says what is empty, and starts a match by keyboard alone', async () => {
    const page = await site.open('/');
    await sees(page, 'Nobody has won at a table yet');
    const bytes = await page.evaluate(
      'performance.getEntries().reduce((all, entry) => all + (entry.encodedBodySize ?? 0), 0)',
    );
    expect([bytes > 50_000, bytes < 250_000, await page.evaluate('isSecureContext')]).toEqual([
      true,
      true,
      false,
    ]);
    await site.visitors.inspect(page, 'home-empty');
    await until('the first demo has the focus', async () => {
      await page.keyboard.press('Tab');
      return page.evaluate('document.activeElement.textContent === "Watch a demo"');
    });
    await page.keyboard.press('Enter');
    await sees(page, /^player-[\da-f]{8}$/);
    await sees(page, 'names the server’s process that made its last move');
    expect(await page.locator('.bag').count()).toBe(6);
    await site.visitors.inspect(page, 'watch-pebbles');
  });

  describe('lets a person finish a match', () => {
    /** Makes moves until the match ends. A control may go from under a click, as the match goes on. */
    async function playOut(page, move) {
      page.setDefaultTimeout(3000);
      await until(
        'the match has ended',
        async () => {
          if (await page.locator('.move.due[aria-busy=false] button').count())
            await move(page.locator('.move')).catch(() => undefined);
          return page.locator('.result').count();
        },
        150_000,
      );
      const matchId = page.url().split('/').at(-1);
      const own = (await site.client.call('log', { matchId })).entries.filter(
        ({ seat }) => seat === 0,
      );
      expect([own.length > 1, own.filter(({ fault }) => fault)]).toEqual([true, []]);
    }

    async function againstBots(game, name, options) {
      const page = await site.asPlayer(`/play/${game}`, name);
      await page.getByText('Options', { exact: true }).click();
      for (const [label, value] of Object.entries(options))
        await page.getByLabel(label, { exact: true }).fill(value);
      if (game === 'pebbles') await site.visitors.inspect(page, 'play-options');
      await button(page, 'Play against bots').click();
      await page.locator('.move.due button').first().waitFor();
      return page;
    }

    it('of Pebbles', async () => {
      const page = await againstBots('pebbles', 'pat', { 'Max turns': '12' });
      await site.visitors.inspect(page, 'play-pebbles');
      await playOut(page, (move) => move.getByRole('button').first().click());
    });

    it('of Sheriff, and says why a move is refused', async () => {
      const page = await againstBots('sheriff', 'sam', { Players: '3', Rounds: '1' });
      await site.visitors.inspect(page, 'play-sheriff-judging');
      await until('it packs', async () => {
        await button(page, 'Inspect')
          .click({ timeout: 500 })
          .catch(() => undefined);
        return page.getByLabel('Bribe').count();
      });
      await page.getByLabel('Bribe').fill('abc');
      await button(page, 'Close the bag').click();
      await sees(page, 'Bribe: it must be a whole number of coins');
      await page.getByLabel('Bribe').fill('999');
      await button(page, 'Close the bag').click();
      await sees(page, /This seat can offer 0 to \d+ coins/);
      await page.locator('.move .good').first().click();
      await site.visitors.inspect(page, 'play-sheriff-packing');
      await page.getByLabel('Bribe').fill('1');
      await playOut(page, (move) => button(move, 'Close the bag').click());
      await sees(page, /sam scores \d+/);
      await site.visitors.inspect(page, 'result-sheriff');
    });

    it('of Colors', async () => {
      const page = await againstBots('colors', 'col', {});
      await playOut(page, async (move) => {
        if (await button(move, /^Dump 0/).count()) {
          for (let card = 0; card < 5; card++) await move.locator('.playing').nth(card).click();
          await site.visitors.inspect(page, 'play-colors');
        }
        await button(move, /Hearts$|^Sort|^Dump|^Keep/)
          .last()
          .click();
      });
    });

    it('of Two Thirds against a friend, behind an HTTPS proxy, with a reload and a lost connection', async () => {
      const folder = scratchFolder();
      execFileSync(
        'openssl',
        `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=${PLAIN_HOST}`.split(
          ' ',
        ),
        { cwd: folder, stdio: 'ignore' },
      );
      const sockets = new Set();
      let isCut = false;
      const proxy = createServer(
        { key: readFileSync(join(folder, 'key')), cert: readFileSync(join(folder, 'cert')) },
        (outer) => {
          if (isCut) return outer.destroy();
          const inner = connect(site.port, '127.0.0.1');
          for (const each of [outer, inner]) sockets.add(each.on('error', () => undefined));
          outer.pipe(inner).pipe(outer);
        },
      );
      await once(proxy.listen(0, '127.0.0.1').unref(), 'listening');

      const host = await site.asPlayer('/play/two-thirds', 'ann');
      await button(host, 'Open a table for friends').click();
      await sees(host, '1 of 6 seats');
      const friend = await site.visitors.open(`https://${PLAIN_HOST}:${proxy.address().port}`, {
        ...PHONE,
        ignoreHTTPSErrors: true,
      });
      await friend.getByRole('link', { name: /^ann #/ }).click();
      await friend.getByLabel('Your nickname').fill('ANN');
      await button(friend, 'Continue').click();
      await sees(friend, 'Somebody has the nickname');
      await friend.getByLabel('Your nickname').fill(MARKUP);
      for (const name of ['Continue', 'Take a seat', 'I am ready'])
        await button(friend, name).click();
      await site.visitors.inspect(host, 'table');
      await button(host, 'I am ready').click();

      for (let round = 1; round <= 5; round++) {
        if (round === 2) await friend.reload();
        for (const [page, number] of [
          [host, '1'],
          [friend, '0'],
        ])
          await page.getByLabel(`Round ${round}: your number`).fill(number);
        if (round === 3) {
          isCut = true;
          sockets.forEach((socket) => socket.destroy());
          await sees(friend, 'The server does not answer');
          await site.visitors.inspect(friend, 'play-two-thirds-offline');
        }
        await Promise.all([host, friend].map((page) => button(page, 'Pick').click()));
        isCut = false;
      }
      await Promise.all([host, friend].map((page) => sees(page, 'ann has won')));
      await host.goto(site.url);
      await sees(host, '1 win');
      await site.visitors.inspect(host, 'home');
      proxy.close();
    });
  });
});

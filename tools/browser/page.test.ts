import { gridMap } from '@cairn/games';
import { cairn, PLAY_PEBBLES, scratchFolder, startTestRedis, until } from '@cairn/launcher/testing';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createServer } from 'node:tls';
import { clientOf } from '../system/clients';
import { Deployment } from '../system/deployment';
import { DESKTOP, PHONE, PLAIN_HOST, Visitors } from './test-browser';

const BROWSER = process.env.CAIRN_BROWSER;
const MARKUP = '<img src=x onerror=alert(1)>';

(BROWSER ? describe : describe.skip)('the page', () => {
  let server, deployment, visitors, client, port, site;
  const button = (page, name) => page.getByRole('button', { name });
  const sees = (page, text) => page.getByText(text).first().waitFor();

  async function asPlayer(path, name, options = DESKTOP) {
    const page = await visitors.open(site + path, options);
    await page.getByLabel('Your nickname').fill(name);
    await page.keyboard.press('Enter');
    return page;
  }

  beforeAll(async () => {
    [server, visitors] = await Promise.all([startTestRedis(), Visitors.launch(BROWSER)]);
    deployment = new Deployment(server.url);
    const [gateway] = await deployment.start(['gateway', 'bag', 'referee', 'player', 'player']);
    client = await clientOf(gateway);
    ({ port } = await gateway.started);
    site = `http://${PLAIN_HOST}:${port}`;
  });
  afterEach(async () => {
    await visitors.closePages();
    expect(visitors.faults.splice(0)).toEqual([]);
  });
  afterAll(() => Promise.all([visitors.close(), deployment.stop().then(server.stop)]));

  it('loads in under 250 kB, says what is empty, and starts a match by keyboard alone', async () => {
    const page = await visitors.open(site);
    await sees(page, 'Nobody has won at a table yet');
    const bytes = await page.evaluate(
      'performance.getEntries().reduce((all, entry) => all + (entry.encodedBodySize ?? 0), 0)',
    );
    expect([bytes > 50_000, bytes < 250_000, await page.evaluate('isSecureContext')]).toEqual([
      true,
      true,
      false,
    ]);
    await visitors.inspect(page, 'home-empty');
    await until('the first demo has the focus', async () => {
      await page.keyboard.press('Tab');
      return page.evaluate('document.activeElement.textContent === "Watch a demo"');
    });
    await page.keyboard.press('Enter');
    await sees(page, /^player-[\da-f]{8}$/);
    expect(await page.locator('.bag').count()).toBe(6);
    await visitors.inspect(page, 'watch-pebbles');
  });

  it.each([
    ['Two Thirds', /^target \d/],
    ['Sheriff of Nottingham', 'The bag really holds'],
    ['Colors', 'dumping five cards'],
    ['Monsters', /has been destroyed by/],
  ])('shows a demo of %s, and replays it', async (title, sign) => {
    const page = await visitors.open(site);
    await button(page, `Watch a demo of ${title}`).click();
    await sees(page, sign);
    await visitors.inspect(page, `watch-${title.split(' ')[0]}`);
    const { matchId, key } = await client.call('createMatch', {
      game: title === 'Two Thirds' ? 'two-thirds' : title.split(' ')[0],
    });
    await page.goto(`${site}/m/${matchId}`);
    await page.getByRole('link', { name: 'Replay and check it' }).click();
    await sees(page, 'Verified in this browser');
    const picture = () => page.locator('.stage > :first-child > :not(.scrubber)').allInnerTexts();
    await page.locator('.loading').waitFor({ state: 'detached' });
    const first = await picture();
    await button(page, 'End').click();
    await until('the picture has changed', async () => `${await picture()}` !== `${first}`);
    await page.getByRole('slider').fill('0');
    await until('it is back', async () => `${await picture()}` === `${first}`);
    await client.as(key).call('stop', { matchId });
  });

  it('runs a class of three phones and a projector through two rounds and a reload', async () => {
    const projector = await visitors.open(`${site}/teach`);
    await projector.getByLabel('Rounds').fill('2');
    await visitors.inspect(projector, 'teach');
    await button(projector, 'Open the class').click();
    const link = await projector
      .getByRole('region', { name: 'How to join' })
      .getByRole('link')
      .getAttribute('href');
    const phones = [];
    for (const name of ['Ann', MARKUP, '=Cy', 'rude']) {
      const phone = await visitors.open(link, PHONE);
      await phone.getByLabel('Your name').fill(name);
      expect(await phone.locator('input, button').count()).toBe(2);
      await button(phone, 'Join').click();
      await sees(phone, 'Waiting for round 1');
      phones.push(phone);
    }
    await projector.getByText('4 names').click();
    await visitors.inspect(projector, 'projector-joining');
    await button(projector, 'Remove rude').click();
    await sees(phones.pop(), 'You are no longer in this class');

    const pick = async (phone, number) => {
      await phone.getByLabel(/your number/).fill(`${number}`);
      await button(phone, 'Pick').click();
    };
    await button(projector, 'Open round 1').click();
    await pick(phones[0], 'lots');
    await sees(phones[0], 'Pick: it must be a whole number from 0 to 100.');
    await visitors.inspect(phones[0], 'student-refused');
    await Promise.all([10, 30, 80].map((number, at) => pick(phones[at], number)));
    await sees(projector, '3 of 3 have picked');
    await Promise.all([projector.reload(), phones[1].reload()]);
    await sees(phones[1], 'You picked 30');
    await button(projector, 'Close round 1').click();
    await Promise.all([
      sees(projector, `won by ${MARKUP}`),
      sees(projector, 'target 26.7'),
      sees(phones[1], 'you won, with 30'),
    ]);

    await button(projector, 'Open round 2').click();
    await Promise.all([20, 12].map((number, at) => pick(phones[at], number)));
    await sees(projector, '2 of 3 have picked');
    await Promise.all([
      visitors.inspect(projector, 'projector-round'),
      visitors.inspect(phones[0], 'student-waiting'),
    ]);
    await button(projector, 'Close round 2').click();
    await sees(phones[2], 'you made no pick');
    const [download] = await Promise.all([
      projector.waitForEvent('download'),
      button(projector, 'Download all picks').click(),
    ]);
    await visitors.inspect(projector, 'projector-end');
    const { rounds, winners } = JSON.parse(
      (
        await cairn([
          'play',
          'two-thirds',
          '--guesses',
          await download.path(),
          '--json',
          '--out',
          scratchFolder(),
        ])
      ).stdout,
    );
    expect([rounds.map(({ picks }) => picks), winners]).toEqual([
      [
        { Ann: 10, [MARKUP]: 30, '=Cy': 80 },
        { Ann: 20, [MARKUP]: 12 },
      ],
      [MARKUP],
    ]);
    expect(await projector.locator('img[src=x]').count()).toBe(0);
  });

  it("asks for the operator's token on a server where nobody else may open a class", async () => {
    const token = 'a-token-of-the-operator';
    const [gateway] = await deployment.start(['gateway'], {
      CAIRN_CREATORS: 'operator',
      CAIRN_ADMIN_TOKEN: token,
    });
    const page = await visitors.open(`http://${PLAIN_HOST}:${(await gateway.started).port}/teach`);
    await button(page, 'Open the class').click();
    await page.getByLabel('Operator’s token').fill(token);
    await visitors.inspect(page, 'operator-token');
    await button(page, 'Open the class').click();
    await page.locator('.invitation b').waitFor();
  });

  it('forgives a class its slips: a bad option, a wrong code, a bad pick and a double press', async () => {
    const projector = await visitors.open(`${site}/teach`);
    await projector.getByLabel('Rounds').fill('0');
    await button(projector, 'Open the class').click();
    await sees(projector, /^Rounds must be a whole number/);
    await projector.getByLabel('Rounds').fill('2');
    await button(projector, 'Open the class').click();
    const code = await projector.locator('.invitation b').innerText();

    const phone = await visitors.open(`${site}/j/zzzz`, PHONE);
    await phone.getByLabel('Your name').fill('Ann');
    await button(phone, 'Join').click();
    await phone.getByRole('link', { name: 'Type the code again' }).click();
    await phone.getByLabel('The code').fill(code);
    await button(phone, 'Continue').click();
    await phone.getByLabel('Your name').fill('Ann');
    await button(phone, 'Join').click();
    await sees(phone, 'Waiting for round 1');

    // The second press comes as soon as the button has changed.
    await button(projector, 'Open round 1').evaluate((element) => {
      new MutationObserver((_, observer) => {
        observer.disconnect();
        element.click();
      }).observe(element, { childList: true, characterData: true, subtree: true });
      element.click();
    });
    await phone.getByLabel('Round 1: your number').fill('500');
    await button(phone, 'Pick').click();
    await sees(phone, 'Pick: it must be a whole number');
    await button(projector, 'Close round 1').click();
    await phone.getByRole('alert').waitFor({ state: 'detached' });

    await button(projector, 'Open round 2').click();
    await phone.getByLabel('Round 2: your number').fill('100');
    await button(phone, 'Pick').click();
    await sees(projector, '1 of 1 have picked');
    await button(projector, 'Close round 2').click();
    await sees(phone, 'you won, with 100');
    await visitors.inspect(phone, 'student-end');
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
      const own = (await client.call('log', { matchId })).entries.filter(({ seat }) => seat === 0);
      expect([own.length > 1, own.filter(({ fault }) => fault)]).toEqual([true, []]);
    }

    async function againstBots(game, name, options) {
      const page = await asPlayer(`/play/${game}`, name);
      await page.getByText('Options', { exact: true }).click();
      for (const [label, value] of Object.entries(options))
        await page.getByLabel(label, { exact: true }).fill(value);
      if (game === 'pebbles') await visitors.inspect(page, 'play-options');
      await button(page, 'Play against bots').click();
      await page.locator('.move.due button').first().waitFor();
      return page;
    }

    it('of Pebbles', async () => {
      const page = await againstBots('pebbles', 'pat', { 'Max turns': '12' });
      await visitors.inspect(page, 'play-pebbles');
      await playOut(page, (move) => move.getByRole('button').first().click());
    });

    it('of Sheriff, and says why a move is refused', async () => {
      const page = await againstBots('sheriff', 'sam', { Players: '3', Rounds: '1' });
      await visitors.inspect(page, 'play-sheriff-judging');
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
      await visitors.inspect(page, 'play-sheriff-packing');
      await page.getByLabel('Bribe').fill('1');
      await playOut(page, (move) => button(move, 'Close the bag').click());
      await sees(page, /sam scores \d+/);
      await visitors.inspect(page, 'result-sheriff');
    });

    it('of Colors', async () => {
      const page = await againstBots('colors', 'col', {});
      await playOut(page, async (move) => {
        if (await button(move, /^Dump 0/).count()) {
          for (let card = 0; card < 5; card++) await move.locator('.playing').nth(card).click();
          await visitors.inspect(page, 'play-colors');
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
          const inner = connect(port, '127.0.0.1');
          for (const each of [outer, inner]) sockets.add(each.on('error', () => undefined));
          outer.pipe(inner).pipe(outer);
        },
      );
      await once(proxy.listen(0, '127.0.0.1').unref(), 'listening');

      const host = await asPlayer('/play/two-thirds', 'ann');
      await button(host, 'Open a table for friends').click();
      await sees(host, '1 of 6 seats');
      const friend = await visitors.open(`https://${PLAIN_HOST}:${proxy.address().port}`, {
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
      await visitors.inspect(host, 'table');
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
          await visitors.inspect(friend, 'play-two-thirds-offline');
        }
        await Promise.all([host, friend].map((page) => button(page, 'Pick').click()));
        isCut = false;
      }
      await Promise.all([host, friend].map((page) => sees(page, 'ann has won')));
      await host.goto(site);
      await sees(host, '1 win');
      await visitors.inspect(host, 'home');
      proxy.close();
    });
  });

  it('catches a tampered record or output file that is dropped on it, and shows the line', async () => {
    const out = scratchFolder();
    await cairn([...PLAY_PEBBLES, '--players', '2', '--local', '--seed', 'check', '--out', out]);
    const page = await visitors.open(`${site}/check`);
    const [record, output] = ['match.jsonl', 'player1_output.txt'].map((name) => join(out, name));
    await page.locator('[type=file]').setInputFiles([record, output]);
    await sees(page, /Verified in this browser.*1 file beside it agrees/);

    const tamper = (path, line, change) =>
      readFileSync(path, 'utf8')
        .split('\n')
        .map((text, at) => (at + 1 === line ? change(text) : text))
        .join('\n');
    const text = tamper(record, 6, (line) => line.replace(/\d+\]/, '999]'));
    const dataTransfer = await page.evaluateHandle(
      `{ const data = new DataTransfer(); data.items.add(new File([${JSON.stringify(text)}], 'match.jsonl')); data }`,
    );
    await page.locator('.drop').dispatchEvent('drop', { dataTransfer });
    await sees(page, 'The first breach: WRONG_CHANCE');
    expect(await page.locator('mark').innerText()).toBe(text.split('\n')[5]);
    await visitors.inspect(page, 'check-breach');

    writeFileSync(
      output,
      tamper(output, 22, (line) => `${line}, 7`),
    );
    await page.locator('[type=file]').setInputFiles([output]);
    await sees(page, 'player1_output.txt, line 22');
    writeFileSync(output, Buffer.from('p\xe9', 'latin1'));
    await page.locator('[type=file]').setInputFiles([output]);
    await sees(page, 'save it as UTF-8');
  });

  it("starts a match from one's own file, says what is wrong with a bad one, and pans and zooms its map", async () => {
    const folder = scratchFolder({ 'bad.txt': 'Foo up=Bar', 'map.txt': gridMap(82, 82) });
    const page = await visitors.open(`${site}/new/monsters`);
    await page.getByLabel('Monsters', { exact: true }).fill('2000');
    await page.getByLabel('Max moves').fill('1');
    await page.getByLabel('Pause').fill('0');
    await page.getByLabel('Map').setInputFiles(join(folder, 'bad.txt'));
    await button(page, 'Start the match').click();
    await sees(page, /bad.txt:1/);
    await visitors.inspect(page, 'new-match');
    await page.getByLabel('Map').setInputFiles(join(folder, 'map.txt'));
    await button(page, 'Start the match').click();
    await sees(page, 'The match is over');
    await visitors.inspect(page, 'monsters-large');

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
    await visitors.inspect(page, 'monsters-zoomed');
  });

  it('shows a player process being added and killed', async () => {
    const { matchId, key } = await client.call('createMatch', {
      game: 'pebbles',
      options: { players: 8 },
      strategies: ['random'],
      paceMs: 20,
    });
    const page = await visitors.open(`${site}/operate`);
    const [added] = await deployment.start(['player']);
    const { id } = await added.started;
    await sees(page, new RegExp(`${id}: [1-9]`));
    await added.child.stop('SIGKILL');
    await sees(page, `${id}: gone`);
    await visitors.inspect(page, 'operate');
    await client.as(key).call('stop', { matchId });
  });

  it.each([
    ['/m/none', 'There is no match none'],
    ['/nowhere', 'There is nothing at this address'],
    ['/teach/none', 'There is no match none'],
    ['/table?name=none', "There is no table 'none'"],
  ])('explains %s', async (path, text) => {
    const page = await visitors.open(site + path);
    await sees(page, text);
    expect((await fetch(client.url + path)).headers.get('content-security-policy')).toContain(
      "script-src 'self'",
    );
  });
});

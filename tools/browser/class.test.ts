import { cairn, scratchFolder } from '@cairn/launcher/testing';
import { readFileSync } from 'node:fs';
import { button, describeSite, MARKUP, sees } from './site.fixture';
import { PHONE, PLAIN_HOST } from './test-browser';

const PROJECTOR = { viewport: { width: 1280, height: 720 } };
const SCOTLAND = '\u{1f3f4}\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}';

async function pick(phone, number) {
  await phone.getByLabel(/your number/).fill(`${number}`);
  await button(phone, 'Pick').click();
}

async function downloadPicks(projector) {
  const [download] = await Promise.all([
    projector.waitForEvent('download'),
    button(projector, 'Download all picks').click(),
  ]);
  return download.path();
}

async function score(path) {
  const args = ['play', 'two-thirds', '--guesses', path, '--json', '--out', scratchFolder()];
  return JSON.parse((await cairn(args)).stdout);
}

describeSite('a class', (site) => {
  /** Opens a class on a projector. Students who need no screen join and pick through the API. */
  async function openClass({ autoClose = false } = {}) {
    const projector = await site.open('/teach', PROJECTOR);
    await projector.getByLabel('Close a round once everybody has picked').setChecked(autoClose);
    await button(projector, 'Open the class').click();
    const code = await projector.locator('.invitation b').innerText();
    const matchId = projector.url().split('/').at(-1);
    const key = JSON.parse(await projector.evaluate(`localStorage['cairn:key:${matchId}']`));
    return {
      projector,
      code,
      steer: (kind) => site.client.as(key).call('steerRound', { matchId, kind }),
      async student(name) {
        const { ticket } = await site.client.call('joinClass', { code, name });
        return (turn, pick) =>
          site.client.as(ticket).call('move', { matchId, turn, action: { pick } });
      },
    };
  }

  async function join(phone, name) {
    await phone.getByLabel('Your name').fill(name);
    await button(phone, 'Join').click();
  }

  it('runs a class of three phones and a projector through two rounds and a reload', async () => {
    const projector = await site.open('/teach');
    await projector.getByLabel('Rounds').fill('2');
    await site.visitors.inspect(projector, 'teach');
    await button(projector, 'Open the class').click();
    const link = await projector
      .getByRole('region', { name: 'How to join' })
      .getByRole('link')
      .getAttribute('href');
    await site.visitors.inspect(projector, 'projector-invitation');
    const phones = [];
    for (const name of ['Ann', MARKUP, '=Cy', 'rude']) {
      const phone = await site.visitors.open(link, PHONE);
      await phone.getByLabel('Your name').fill(name);
      expect(await phone.locator('input, button').count()).toBe(2);
      await button(phone, 'Join').click();
      await sees(phone, 'Waiting for round 1');
      phones.push(phone);
    }
    await projector.getByText('4 names').click();
    await site.visitors.inspect(projector, 'projector-joining');
    await button(projector, 'Remove rude').click();
    await projector.getByLabel('Reason').fill('use your real name');
    await site.visitors.inspect(projector, 'projector-removing');
    await button(projector, 'Remove from the class').click();
    const removed = phones.pop();
    await sees(removed, 'The host removed you from this class: use your real name.');
    await site.visitors.inspect(removed, 'student-removed');
    await sees(projector, '3 of 3 shown');
    await button(projector, /^Close$/).click();

    await button(projector, 'Open round 1').click();
    await pick(phones[0], 'lots');
    await sees(phones[0], "Your number must be a whole number from 0 to 100, not 'lots'.");
    await site.visitors.inspect(phones[0], 'student-refused');
    await Promise.all([10, 30, 80].map((number, at) => pick(phones[at], number)));
    await sees(projector, '3 of 3 have picked');
    await Promise.all([projector.reload(), phones[1].reload()]);
    await sees(phones[1], 'You picked 30');
    await button(projector, 'Close round 1').click();
    await Promise.all([
      sees(projector, `won by ${MARKUP}`),
      sees(projector, 'target 26.67'),
      sees(phones[1], 'you won, with 30'),
    ]);

    await button(projector, 'Open round 2').click();
    await Promise.all([20, 12].map((number, at) => pick(phones[at], number)));
    await sees(projector, '2 of 3 have picked');
    await Promise.all([
      site.visitors.inspect(projector, 'projector-round'),
      site.visitors.inspect(phones[0], 'student-waiting'),
    ]);
    await button(projector, 'Close round 2').click();
    await sees(phones[2], 'you made no pick');
    await site.visitors.inspect(projector, 'projector-end');
    const { rounds, winners } = await score(await downloadPicks(projector));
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
    const [gateway] = await site.deployment.start(['gateway'], {
      CAIRN_CREATORS: 'operator',
      CAIRN_ADMIN_TOKEN: token,
    });
    const page = await site.visitors.open(
      `http://${PLAIN_HOST}:${(await gateway.started).port}/teach`,
    );
    await button(page, 'Open the class').click();
    await page.getByLabel('Operator’s token').fill(token);
    await site.visitors.inspect(page, 'operator-token');
    await button(page, 'Open the class').click();
    await page.locator('.invitation b').waitFor();
  });

  it('forgives a class its slips: a bad option, a wrong code, a bad pick and a double press', async () => {
    const projector = await site.open('/teach');
    await projector.getByLabel('Rounds').fill('0');
    await button(projector, 'Open the class').click();
    await sees(projector, /^Rounds must be a whole number/);
    await projector.getByLabel('Rounds').fill('2');
    await button(projector, 'Open the class').click();
    const code = await projector.locator('.invitation b').innerText();

    const phone = await site.open('/j/zzzz', PHONE);
    await sees(phone, "No class has the code 'ZZZZ'");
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
    await sees(phone, 'Your number must be a whole number');
    await button(projector, 'Close round 1').click();
    await phone.getByRole('alert').waitFor({ state: 'detached' });

    await button(projector, 'Open round 2').click();
    await phone.getByLabel('Round 2: your number').fill('100');
    await button(phone, 'Pick').click();
    await sees(projector, '1 of 1 have picked');
    await button(projector, 'Close round 2').click();
    await sees(phone, 'you won, with 100');
    await site.visitors.inspect(phone, 'student-end');
  });

  it('ends early with one result on the projector, the phones, the record and the CSV', async () => {
    const { projector, code, steer, student } = await openClass();
    const name = `Zoë, 中 ${SCOTLAND}${SCOTLAND}`;
    const [bo, rude] = [await student('Bo'), await student('Rude')];
    await steer('open');
    await Promise.all([bo(0, 90), rude(0, 10)]);
    await steer('close');
    const phone = await site.open(`/j/${code}`, PHONE);
    const olderTab = await phone.context().newPage();
    await olderTab.goto(phone.url());
    await olderTab.getByLabel('Your name').waitFor();
    await join(phone, name);
    await sees(olderTab, name);
    await olderTab.close();
    await sees(phone, 'Round 1: played before you joined');

    await steer('open');
    await Promise.all([bo(1, 20), rude(1, 90), pick(phone, 20)]);
    await button(projector, 'Show 3 names').click();
    await button(projector, 'Remove Rude').click();
    await button(projector, 'Remove from the class').click();
    await sees(projector, '2 of 2 have picked');
    await button(projector, /^Close$/).click();
    await button(projector, 'End the class').click();
    await sees(projector, 'Round 2 is still open, and has 2 picks');
    await site.visitors.inspect(projector, 'projector-ending');
    await button(projector, 'Score round 2, and end').click();

    const result = `Bo and "${name}" share the win, with 1 of 2 rounds`;
    await Promise.all([sees(projector, result), sees(phone, result)]);
    await sees(phone, 'You are one of the winners');
    await sees(phone, 'You won 1 of 1 round since you joined');
    await sees(phone, new RegExp(`Opened on .*${new Date().getFullYear()}`));
    const path = await downloadPicks(projector);
    // Excel reads a CSV as UTF-8 only if it begins with these three bytes.
    expect([...readFileSync(path).subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
    expect(readFileSync(path, 'utf8')).toContain(`"${name}",,20`);
    expect((await score(path)).winners).toEqual(['Bo', name]);

    await projector.getByRole('link', { name: 'Replay and check it' }).click();
    await sees(projector, 'Verified in this browser');
    await sees(projector, 'Nobody is put out');
    await button(projector, /^End$/).click();
    await sees(projector, `Bo and "${name}" share the win`);
    await site.visitors.inspect(projector, 'class-replay');

    await phone.getByRole('link', { name: 'Join another class' }).click();
    await phone.getByLabel('The code').waitFor();
    const stranger = await site.open(`/j/${code}`, PHONE);
    await sees(stranger, 'This class has ended');
    expect(await stranger.locator('label').allInnerTexts()).toEqual(['The code on the screen']);
    await site.visitors.inspect(stranger, 'student-old-link');
  });

  it('tells a phone on a bad connection that it has joined, and which pick counts', async () => {
    const { projector, code, steer, student } = await openClass({ autoClose: true });
    const bo = await student('Bo');
    const phone = await site.open('/j', PHONE);
    let [losesAnswers, held] = [true, undefined];
    await phone.route('**/students', async (route) => {
      const response = await route.fetch({
        url: route.request().url().replace(PLAIN_HOST, '127.0.0.1'),
      });
      await (losesAnswers ? route.abort() : route.fulfill({ response }));
    });
    await phone.routeWebSocket(/socket/, (socket) => {
      const server = socket.connectToServer();
      socket.onMessage((text) => (held ? held.push(() => server.send(text)) : server.send(text)));
    });
    const release = () => {
      for (const send of held) send();
      held = undefined;
    };

    await phone.goto(`${site.url}/j/${code}`);
    await join(phone, 'Ann');
    await Promise.all([sees(phone, 'Trying again'), sees(projector, '2 have joined')]);
    await phone.reload();
    await sees(phone, 'Joining…');
    await site.visitors.inspect(phone, 'student-joining');
    losesAnswers = false;
    await sees(phone, 'Waiting for round 1');

    await projector.route('**/round', (route) => route.abort(), { times: 1 });
    await button(projector, 'Open round 1').click();
    await sees(projector, 'The server did not answer; press the button again.');
    await button(projector, 'Open round 1').click();
    await sees(phone, 'Your pick is final');
    held = [];
    await pick(phone, 30);
    await sees(phone, 'Sending 30 for round 1');
    expect(await phone.locator('input').count()).toBe(0);
    await bo(0, 50);
    await sees(projector, '1 of 2 have picked');
    await steer('close');
    await steer('open');
    await sees(phone, 'Round 1 closed before your pick of 30 arrived');
    release();
    await phone.getByLabel('Round 2: your number').waitFor();
    await site.visitors.inspect(phone, 'student-late');

    await pick(phone, 12);
    await sees(phone, 'You picked 12 in round 2');
    await bo(1, 50);
    await sees(phone, 'Round 2: you won, with 12');

    await steer('open');
    await pick(phone, 7);
    await sees(projector, '1 of 2 have picked');
    await button(projector, 'End the class').click();
    await button(projector, 'Discard round 3, and end').click();
    for (const page of [projector, phone])
      await sees(page, 'Round 3 was still open, so its picks do not count');
  });

  it('fits the projector with 1,000 long names, and lists and finds them all', async () => {
    const { projector, steer, student } = await openClass();
    /** What reaches past the screen's edges, or past its own box. */
    const overflows = () =>
      projector.evaluate(`[document.documentElement, ...document.querySelectorAll('.card')]
        .filter((box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth)
        .map((box) => box.className || 'the page')`);
    const nameOf = (at) => `${at === 500 ? 'Émile' : 'W'.repeat(27)} ${1000 - at}`;
    const students = [];
    for (let from = 0; from < 1000; from += 100) {
      const group = Array.from({ length: 100 }, (_, at) => student(nameOf(from + at)));
      students.push(...(await Promise.all(group)));
    }
    await sees(projector, '1,000 have joined');
    expect(await overflows()).toEqual([]);

    // These picks make 26 beat 27 by a hair.
    const picks = [...Array(30).fill(26), 27, ...Array(86).fill(44), 99];
    await steer('open');
    await Promise.all(picks.map((number, at) => students[at](0, number)));
    await steer('close');
    await steer('open');
    await sees(projector, 'Round 2 of 3');
    expect(await overflows()).toEqual([]);
    expect((await projector.locator('.plot').boundingBox()).height).toBeGreaterThan(120);
    expect(await projector.locator('.legend span').allInnerTexts()).toEqual([
      'average 39.75',
      'target 26.497',
      'won with 26',
    ]);

    const shown = () => projector.locator('.names bdi').allInnerTexts();
    await button(projector, 'Show all 30').click();
    expect(await shown()).toEqual(Array.from({ length: 30 }, (_, at) => nameOf(29 - at)));
    await projector.keyboard.press('Escape');
    await button(projector, 'Show 1,000 names').click();
    expect((await shown()).slice(0, 3)).toEqual([500, 999, 998].map(nameOf));
    await projector.getByLabel('Find a name').fill('emile');
    await sees(projector, '1 of 1,000 shown');
    expect(await shown()).toEqual(['Émile 500']);
    await projector.keyboard.press('Tab');
    await projector.keyboard.press('Escape');

    await steer('end');
    await sees(projector, '30 students share the win');
    expect(await overflows()).toEqual([]);
    await site.visitors.inspect(projector, 'projector-1000');
  });
});

import { until } from '@cairn/launcher/testing';
import { changeTable, readTable } from '@cairn/store';
import { button, describeSite, sees } from './site.fixture';
import { PHONE } from './test-browser';

const regionOf = (page, name) => page.getByRole('region', { name, exact: true });

describeSite('finding a seat', (site) => {
  afterEach(() => site.deployment.stopLiveMatches());

  /** Opens a Sheriff table with three seats, and returns its host's page and its path. */
  async function openTable(nickname, name) {
    const host = await site.asPlayer('/play/sheriff', nickname);
    await host.getByText('Options', { exact: true }).click();
    await host.getByLabel('The table’s name').fill(name);
    await host.getByLabel('Players', { exact: true }).fill('3');
    await button(host, 'Open a table for friends').click();
    await sees(host, 'You are the host');
    return [host, host.url().slice(site.url.length)];
  }

  it('passes the host’s role on, and explains an invitation that is followed late', async () => {
    const [ann, invitation] = await openTable('ann', 'friday');
    const guests = [];
    for (const name of ['bo', 'cy']) {
      guests.push(await site.asPlayer(invitation, name, PHONE));
      await button(guests.at(-1), 'Take a seat').click();
      await sees(guests.at(-1), `${name} (you)`);
    }
    const [bo, cy] = guests;
    await sees(bo, 'ann is the host');
    expect(await button(bo, 'Start now').count()).toBe(0);

    const late = await site.open(invitation);
    await sees(late, 'This table is full');
    expect(await late.locator('main button').count()).toBe(0);
    await site.visitors.inspect(late, 'lobby-full');

    // Ann closes her tab. Her last visit is dated back, so that the test need not wait for it to age.
    await ann.close();
    await until('Bo is the host', async () => {
      const { redis } = site.deployment;
      const longAgo = { type: 'see', name: 'ann', atMs: Date.now() - 60_000 };
      await changeTable(redis, await readTable(redis, 'friday'), longAgo);
      return bo.getByText('You are the host').count();
    });
    await site.visitors.inspect(bo, 'lobby-host-away');
    await button(bo, 'Free the seat of ann').click();
    await sees(bo, '2 of 3 seats');
    await button(bo, 'Leave').click();
    for (const name of ['Add a bot', 'Start now']) await button(cy, name).click();

    await sees(late, 'This table started without you, so you are watching');
    await site.visitors.inspect(late, 'invitation-late');
    await site.deployment.stopLiveMatches();
    await late.goto(site.url + invitation);
    await sees(late, 'This table’s match is over');
    await site.visitors.inspect(late, 'invitation-after-the-end');
    await late.goto(`${site.url}/table?name=never`);
    await sees(late, 'This table is not open');
    await site.visitors.inspect(late, 'invitation-unknown');
  });

  it('gives all tabs one nickname, and leads back to its seats from Home', async () => {
    const older = await site.open('/play/colors');
    await older.getByLabel('Your nickname').waitFor();
    const newer = await older.context().newPage();
    await newer.goto(`${site.url}/play/sheriff`);
    await newer.getByLabel('Your nickname').fill('dee');
    for (const name of ['Continue', 'Play against bots']) await button(newer, name).click();
    await sees(newer, 'dee (you)');
    await sees(older, 'You are dee');
    await button(older, 'Open a table for friends').click();
    await sees(older, 'dee (you)');

    for (let count = 0; count < 10; count++)
      await site.client.call('createMatch', { game: 'colors', paceMs: 60_000 });
    await older.goto(site.url);
    const [own, live] = ['Yours, in progress', 'Live matches'].map((name) => regionOf(older, name));
    await own.getByRole('link', { name: /^Table dee #/ }).waitFor();
    await own.getByText(/^dee, .+ and /).waitFor();
    expect(await own.innerText()).toContain(`${new Date().getFullYear()}`);
    await live.getByRole('link').nth(9).waitFor();
    expect(await live.getByText('your seat').count()).toBe(0);
    await site.visitors.inspect(older, 'home-own-seats');
    await button(live, 'Older').click();
    await live.getByText('your seat').waitFor();
    await own.getByRole('link', { name: 'Sheriff of Nottingham' }).click();
    await sees(older, 'dee (you)');
    expect(older.url()).toBe(newer.url());

    await site.deployment.stopLiveMatches();
    await older.goto(site.url);
    await regionOf(older, 'Your finished matches').getByText('your seat').waitFor();
  });

  it('starts one match against bots, even if a request and then an answer are lost', async () => {
    const page = await site.asPlayer('/play/colors', 'eve');
    const tables = async () =>
      (await site.client.call('tables', {})).tables.filter(({ creator }) => creator === 'eve');
    for (const [arrives, statuses] of [
      [false, []],
      [true, ['running']],
    ]) {
      await page.route('**/api/tables', (route) => lose(route, arrives), { times: 1 });
      await Promise.all([
        page.waitForEvent('requestfailed'),
        button(page, 'Play against bots').click(),
      ]);
      await sees(page, 'The server does not answer; try again in a moment.');
      expect((await tables()).map(({ status }) => status)).toEqual(statuses);
    }
    await button(page, 'Play against bots').click();
    await page.waitForURL(/\/m\//);
    expect((await tables()).map(({ matchId }) => `${site.url}/m/${matchId}`)).toEqual([page.url()]);
  });

  /** Fails a request in the page, either before or after the gateway has served it. */
  async function lose(route, arrives) {
    if (arrives) await route.fetch({ url: `${site.client.url}/api/tables` });
    await route.abort();
  }
});

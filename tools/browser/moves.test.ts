import { startRedis } from '@cairn/launcher';
import { localRedisServer, until } from '@cairn/launcher/testing';
import { Proxy } from '../chaos/proxy';
import { Deployment } from '../system/deployment';
import { button, describeSite, sees } from './site.fixture';
import { PHONE, PLAIN_HOST } from './test-browser';

const LONG_NAME = 'W'.repeat(32);
/** A deadline that no test reaches. */
const NO_HURRY = { 'Seconds for a move': '3600' };

const controlsOf = (page) => page.locator('.move.due[aria-busy=false] button');

async function openTable(page, options, how = 'Play against bots') {
  await page.getByText('Options', { exact: true }).click();
  for (const [label, value] of Object.entries(options))
    await page.getByLabel(label, { exact: true }).fill(value);
  await button(page, how).click();
}

/** Stops the page's timers, so that a test decides how much time passes in the page. */
async function stopClock(page) {
  await page.clock.pauseAt((await page.evaluate('Date.now()')) + 1000);
}

describeSite('a seat in a match', (site) => {
  /** Starts a match against bots, in a page whose clock can be stopped. */
  async function withOwnClock(url, game, name, options) {
    const page = await site.visitors.open(`${url}/play/${game}`);
    await page.clock.install();
    await page.getByLabel('Your nickname').fill(name);
    await button(page, 'Continue').click();
    await openTable(page, { ...NO_HURRY, ...options });
    await controlsOf(page).first().waitFor();
    return page;
  }

  it('tells everybody who has left, does not wait for them, and tells the story in names and goods', async () => {
    const host = await site.asPlayer('/play/sheriff', LONG_NAME, PHONE);
    await openTable(host, { ...NO_HURRY, Players: '3', Rounds: '1' }, 'Open a table for friends');
    await button(host, 'Add a bot').click();
    const friend = await site.asPlayer(host.url().slice(site.url.length), 'Lee, Bo', PHONE);
    for (const name of ['Take a seat', 'I am ready']) await button(friend, name).click();
    await site.visitors.inspect(host, 'lobby-long-name');
    await button(host, 'I am ready').click();

    await sees(host, 'At 0 s, anybody who has not moved gets the default move.');
    await sees(friend, 'At 0 s, the default move is made for you: you go to market with an empty');
    await button(friend, 'Leave').click();
    await sees(host, '"Lee, Bo" has left. The match goes on');
    await sees(host, 'Lee, Bo has left, so the default move was made');
    await sees(friend, 'you left');
    await friend.goBack();
    await sees(friend, 'You left this match');
    expect(await friend.locator('.move').or(button(friend, 'Leave')).count()).toBe(0);
    await site.visitors.inspect(friend, 'sheriff-leaver');
    await site.visitors.inspect(host, 'sheriff-friend-left');

    await until('the match has ended', async () => {
      if (await controlsOf(host).count()) await controlsOf(host).last().click();
      return host.locator('.result').count();
    });
    await until('the result is in view', () => host.evaluate('scrollY === 0'));
    const story = await host.getByLabel('What happened').innerText();
    expect(story).toMatch(/W inspects .+'s bag \(declared as \d+ [A-Z]\w+\).* pays a fine of \d+/);
    expect(story).not.toMatch(/seat \d/);
    await site.visitors.inspect(host, 'sheriff-result-long-name');
  });

  it('says that time ran out, and that the default move was made', async () => {
    const page = await site.asPlayer('/play/pebbles', 'slow');
    await openTable(page, { 'Seconds for a move': '0' }, 'Open a table for friends');
    await sees(page, 'Seconds for a move must be at least 1.');
    await page.getByLabel('Seconds for a move').fill('2');
    await button(page, 'Open a table for friends').click();
    await sees(page, 'You are the host');
    const name = new URL(page.url()).searchParams.get('name');
    const { ticket } = await site.client.call('createTicket', { name: 'asleep' });
    await site.client.as(ticket).call('joinTable', { name });
    await button(page, 'Start now').click();
    await sees(page, /At 0 s, the default move is made for you: you discard a pebble that weighs/);
    await sees(page, 'Your time ran out, so the default move was made for you');
    await sees(page, 'slow ran out of time, so the default move was made');
    await sees(page, 'asleep ran out of time, and got the default move.');
    expect(await page.getByText(/^player-[\da-f]{8}$/).count()).toBe(0);
    await site.visitors.inspect(page, 'pebbles-timed-out');
  });

  it.each([
    ['sheriff', { Players: '3' }],
    ['pebbles', {}],
  ])('makes one move of a double click in %s', async (game, options) => {
    const page = await withOwnClock(site.url, game, `twice at ${game}`, options);
    const client = site.client.as(
      JSON.parse(await page.evaluate('localStorage["cairn:player"]')).ticket,
    );
    const matchId = page.url().split('/').at(-1);
    const turn = async () => (await client.call('view', { matchId })).turn;
    const first = await turn();
    const control = page.locator('.move.due button').first();

    await stopClock(page);
    await control.click();
    await until('the next turn has come', async () => (await turn()) === first + 1);
    await page.getByRole('heading', { name: 'Your move', exact: true }).waitFor();
    await page.clock.runFor(200);
    await control.click({ force: true });
    // A move that had been sent would disable the controls until its turn was over.
    await page.clock.resume();
    await controlsOf(page).first().waitFor();
    expect(await turn()).toBe(first + 1);
  });

  it('says within 3 s that the network or Redis is silent, and sends the move once it is back', async () => {
    const redis = await startRedis(localRedisServer());
    const deployment = new Deployment(redis.url);
    let proxy;
    try {
      const [gateway] = await deployment.start(['gateway', 'bag', 'referee', 'player']);
      proxy = await Proxy.start((await gateway.started).port);
      const page = await withOwnClock(`http://${PLAIN_HOST}:${proxy.port}`, 'sheriff', 'cut', {
        Players: '4',
      });
      const outages = {
        network: [() => void proxy.blackHole(), () => proxy.cut()],
        redis: [() => redis.child.signal('SIGSTOP'), () => redis.child.signal('SIGCONT')],
      };
      const waved = page.getByText(/cut waves .* through/);
      for (const [name, [begin, end]] of Object.entries(outages)) {
        const before = await waved.count();
        await controlsOf(page).first().waitFor();
        await stopClock(page);
        begin();
        await button(page, 'Wave it through').click();
        await sees(page, 'Sending your move…');
        expect(await page.locator('.move button:enabled').count()).toBe(0);
        await page.clock.runFor(3000);
        await sees(page, 'The server does not answer');
        await sees(page, 'Your move is not confirmed yet');
        await page.clock.resume();
        if (name === 'redis') await site.visitors.inspect(page, 'sheriff-unconfirmed');
        end();
        await page.getByText('The server does not answer').waitFor({ state: 'detached' });
        await controlsOf(page).first().waitFor();
        expect(await waved.count()).toBe(before + 1);
      }
    } finally {
      proxy?.close();
      await Promise.all([deployment.stop(), redis.child.stop('SIGKILL')]);
    }
  });
});

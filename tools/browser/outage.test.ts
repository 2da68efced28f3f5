import { startRedis } from '@cairn/launcher';
import { localRedisServer } from '@cairn/launcher/testing';
import { Deployment } from '../system/deployment';
import { startProxy } from './proxy';
import { describeSite, sees } from './site.fixture';
import { DESKTOP, PLAIN_HOST } from './test-browser';

/** A request times out only after 40 s, so a message that comes this soon did not wait for that. */
const SOON = { timeout: 15_000 };

describeSite('in an outage', (site) => {
  it('a screen that is opened recovers by itself', async () => {
    const proxy = await startProxy(site.port, '/games');
    const page = await site.visitors.open(`${proxy.url}/`, { ...DESKTOP, ignoreHTTPSErrors: true });
    const follow = (name) => page.getByRole('link', { name, exact: true }).click();
    await page.getByRole('link', { name: 'Play Colors' }).waitFor();

    // The first time, the screen's script cannot be loaded. The second time, only its data cannot.
    for (const message of ['Waiting for the server', 'The server does not answer']) {
      proxy.isGatewayDown = true;
      await follow('Operate');
      await sees(page, message);
      await site.visitors.inspect(page, `outage-${message.split(' ')[0]}`);
      proxy.isGatewayDown = false;
      await sees(page, /^referee-/);
      await follow('Cairn');
    }
    proxy.close();
  });

  it('Operate says which of Redis and the gateway hangs, and shows no old figures', async () => {
    const redis = await startRedis(localRedisServer());
    const deployment = new Deployment(redis.url);
    try {
      const [gateway] = await deployment.start(['gateway', 'player']);
      const page = await site.visitors.open(
        `http://${PLAIN_HOST}:${(await gateway.started).port}/operate`,
      );
      for (const [{ child }, message] of [
        [redis, 'The gateway answers, but Redis does not'],
        [gateway, 'The server does not answer'],
      ]) {
        await sees(page, /^player-/);
        child.signal('SIGSTOP');
        await page.getByText(message).waitFor(SOON);
        expect(await page.getByText(/^player-/).count()).toBe(0);
        child.signal('SIGCONT');
      }
      await sees(page, /^player-/);
    } finally {
      await Promise.all([deployment.stop(), redis.child.stop('SIGKILL')]);
    }
  });
});

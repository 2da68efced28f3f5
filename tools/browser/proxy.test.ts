import { startProxy } from './proxy';
import { button, describeSite, sees } from './site.fixture';
import { DESKTOP } from './test-browser';

describeSite('the page behind an HTTPS proxy', (site) => {
  const open = (url) => site.visitors.open(url, { ...DESKTOP, ignoreHTTPSErrors: true });

  it.each(['', '/school/games'])('works under the path "%s"', async (path) => {
    const proxy = await startProxy(site.port, path);
    const page = await open(`${proxy.url}/`);
    await button(page, 'Watch a demo of Colors').click();
    await button(page, 'Stop the match').click();
    await page.getByRole('link', { name: 'Replay and check it' }).click();
    await sees(page, 'Verified in this browser');
    await page.reload();
    await sees(page, 'Verified in this browser');
    expect(page.url()).toMatch(new RegExp(`^${proxy.url}/m/[^/]+/replay$`));
    expect(await page.locator('.brand img').evaluate((image) => image.naturalWidth)).not.toBe(0);

    await page.getByRole('link', { name: 'Teach' }).click();
    await button(page, 'Open the class').click();
    const link = await page.locator('.invitation a').getAttribute('href');
    expect(link).toMatch(new RegExp(`^${proxy.url}/j/\\w+$`));
    const phone = await open(link);
    await phone.getByLabel('Your name').fill('Ann');
    await button(phone, 'Join').click();
    await sees(phone, 'Waiting for round 1');

    await page.goto(`${proxy.url}/m/%zz`);
    await page.getByRole('link', { name: 'Go to the games' }).click();
    expect([page.url(), proxy.strays]).toEqual([`${proxy.url}/`, []]);
    proxy.close();
  });
});

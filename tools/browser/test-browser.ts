import { source as axeSource, type AxeResults } from 'axe-core';
import { join } from 'node:path';
import {
  chromium,
  firefox,
  type Browser,
  type BrowserContextOptions,
  type Page,
} from 'playwright-core';

/** These flags stop Chromium from contacting outside hosts, which no test needs. */
const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
  '--disable-sync',
];

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true };
/** A name that is not the loopback's, so that the page runs as it does on a classroom's network: in no secure context. */
export const PLAIN_HOST = 'classroom.test';

/** Where each browser is, if Jest's set-up has found it. */
export const PROGRAMS = {
  chromium: process.env['CAIRN_BROWSER'],
  firefox: process.env['CAIRN_FIREFOX'],
};
export type BrowserName = keyof typeof PROGRAMS;

const LAUNCHERS: Record<BrowserName, (executablePath?: string) => Promise<Browser>> = {
  chromium: (executablePath) =>
    chromium.launch({
      executablePath,
      args: [...QUIET, '--no-proxy-server', `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`],
    }),
  firefox: (executablePath) =>
    firefox.launch({
      executablePath,
      // This channel drives an ordinary Firefox over WebDriver BiDi. The default needs Playwright's own build.
      // From 1.65, Playwright sends `emulation.setMediaFeaturesOverride`, which Firefox ESR 153 refuses.
      channel: 'moz-firefox',
      // With no DNS and no proxy, Firefox cannot contact outside hosts.
      firefoxUserPrefs: {
        'network.dns.disabled': true,
        'network.dns.localDomains': PLAIN_HOST,
        'network.proxy.type': 0,
      },
    }),
};

/** A real browser, whose visitors each have storage of their own. It notes whatever goes wrong in any page. */
export class Visitors {
  readonly faults: string[] = [];

  private constructor(private readonly browser: Browser) {}

  static async launch(name: BrowserName, program = PROGRAMS[name]): Promise<Visitors> {
    return new Visitors(await LAUNCHERS[name](program));
  }

  async open(url: string, options: BrowserContextOptions = DESKTOP): Promise<Page> {
    const page = await (await this.browser.newContext(options)).newPage();
    page.setDefaultTimeout(60_000);
    page.on('pageerror', ({ message }) => this.faults.push(message));
    page.on('dialog', (dialog) => void dialog.accept());
    page.on(
      'console',
      (line) => /Content.Security.Policy/i.test(line.text()) && this.faults.push(line.text()),
    );
    page.on(
      'request',
      (request) =>
        new URL(request.url()).origin !== new URL(url).origin &&
        this.faults.push(`it loads ${request.url()}`),
    );
    await page.goto(url);
    return page;
  }

  /** Notes axe's serious findings and any sideways scrolling, light and dark. With `CAIRN_SCREENSHOTS`, it keeps a picture of each. */
  async inspect(page: Page, name: string): Promise<void> {
    const [folder, size] = [process.env['CAIRN_SCREENSHOTS'], page.viewportSize()!];
    await page.locator('.loading').first().waitFor({ state: 'detached' });
    if (!(await page.evaluate('"axe" in window'))) await page.evaluate(axeSource);
    for (const [colorScheme, { viewport }] of [
      ['light', DESKTOP],
      ['dark', PHONE],
    ] as const) {
      await Promise.all([page.emulateMedia({ colorScheme }), page.setViewportSize(viewport)]);
      const { violations } = await page.evaluate<AxeResults>(
        'axe.run({ resultTypes: ["violations"] })',
      );
      for (const { id, impact, nodes } of violations) {
        if (impact === 'serious' || impact === 'critical')
          this.faults.push(`${name}, ${colorScheme}: ${id}: ${nodes[0]?.html}`);
      }
      if ((await page.evaluate<number>('document.documentElement.scrollWidth')) > viewport.width)
        this.faults.push(`${name} is wider than ${viewport.width} px`);
      if (folder)
        await page.screenshot({
          path: join(folder, `${name}-${viewport.width}.png`),
          fullPage: true,
        });
    }
    await Promise.all([page.emulateMedia({ colorScheme: 'light' }), page.setViewportSize(size)]);
  }

  async closePages(): Promise<void> {
    await Promise.all(this.browser.contexts().map((context) => context.close()));
  }

  close(): Promise<void> {
    return this.browser.close();
  }
}

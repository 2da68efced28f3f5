// Makes the README's pictures from real matches on `cairn serve`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { prepare, ROOT } from '../setup/prepare.mjs';
import { findChromium } from './find-browser.mjs';

const STUDENTS = 120;

prepare();
const data = mkdtempSync(join(tmpdir(), 'cairn-pictures-'));
const options = ['--port', '0', '--tcp-port', '0', '--data', data];
const server = spawn(process.execPath, [join(ROOT, 'dist/cli.js'), 'serve', ...options], {
  stdio: ['ignore', 'pipe', 'inherit'],
});
const [, port] = /http:\S+:(\d+)/.exec(String(await once(server.stdout, 'data'))) ?? [];
const browser = await chromium.launch({
  executablePath: findChromium(),
  args: [
    '--disable-background-networking',
    '--no-proxy-server',
    '--host-resolver-rules=MAP games.example.org 127.0.0.1',
  ],
});

/**
 * @param {string} path
 * @param {object} body
 * @returns {Promise<Record<string, string>>}
 */
async function post(path, body, secret = '') {
  const headers = { 'content-type': 'application/json', authorization: `Bearer ${secret}` };
  const response = await fetch(`http://127.0.0.1:${port}/api${path}`, {
    method: 'POST',
    headers,
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(await response.text());
  return /** @type {Record<string, string>} */ (await response.json());
}

try {
  const page = await browser.newPage({ viewport: { width: 1200, height: 640 } });
  const { matchId } = await post('/matches', { game: 'pebbles', paceMs: 300, open: true });
  await page.goto(`http://games.example.org:${port}/m/${matchId}`);
  await page.getByText(/^([3-9]\d|\d{3,}) turns$/).waitFor();
  await page.screenshot({ path: join(ROOT, 'docs/pictures/pebbles.png') });

  await page.goto(`http://games.example.org:${port}/teach`);
  await page.getByRole('button', { name: 'Open the class' }).click();
  const code = await page.locator('.invitation b').innerText();
  const students = await Promise.all(
    Array.from({ length: STUDENTS }, (_, at) =>
      post(`/classes/${code}/students`, { name: `student${at + 1}` }),
    ),
  );
  for (const turn of [0, 1]) {
    await page.getByRole('button', { name: 'Open round' }).click();
    await page.getByText('have picked').waitFor();
    // Picks that gather round the first few levels of reasoning.
    const pickOf = (/** @type {number} */ at) =>
      Math.round(
        at % 7 === 0
          ? (at * 37) % 101
          : 50 * (2 / 3) ** ((at % 3) + turn) + (((at * at) % 17) - 8) * (at % 2),
      );
    await Promise.all(
      students.map(({ matchId, ticket }, at) =>
        post(`/matches/${matchId}/moves`, { turn, action: { pick: pickOf(at) } }, ticket),
      ),
    );
    await page.getByRole('button', { name: 'Close round' }).click();
  }
  await page.getByText('Round 2: won by').waitFor();
  await page.setViewportSize({ width: 1200, height: 700 });
  await page.screenshot({ path: join(ROOT, 'docs/pictures/class.png') });
} finally {
  await browser.close();
  server.kill();
  await once(server, 'exit');
  rmSync(data, { recursive: true });
}

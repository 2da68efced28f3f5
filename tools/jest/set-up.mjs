import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { getContainerRuntimeClient } from 'testcontainers';
import { findChromium, findFirefox } from '../browser/find-browser.mjs';

/** Runs once, before all tests. */
export default async function setUp() {
  await chooseRedis();
  const folder = mkdtempSync(join(tmpdir(), 'cairn-tests-'));
  process.env['CAIRN_TEST_FOLDER'] = folder;
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  // The tests must never reach a deployment that the developer's shell points at.
  for (const name of ['CAIRN_REDIS_URL', 'CAIRN_SERVER_URL', 'CAIRN_ADMIN_TOKEN'])
    Reflect.deleteProperty(process.env, name);
  findBrowser();
  process.env['CAIRN_FIREFOX'] = findFirefox() ?? '';
  if (!process.env['CAIRN_FIREFOX'])
    console.error(
      'Skipping the tests in Firefox: there is no firefox-esr on the PATH, and CAIRN_FIREFOX is not set.',
    );
  if (!process.env['CAIRN_TEST_DOCKER'])
    console.error('Skipping the tests of the images: npm run test:docker runs them.');
  if (!process.env['CAIRN_SAMPLES'])
    console.error("Skipping the tests on other people's files: CAIRN_SAMPLES is not set.");
}

/** The tests of the page drive the browser that `CAIRN_BROWSER` names, or else a Chromium on the PATH. */
function findBrowser() {
  const browser = findChromium();
  if (browser) process.env['CAIRN_BROWSER'] = browser;
  else if (process.env['CAIRN_TEST_BROWSER'])
    throw new Error('These tests need Chromium, and there is none on the PATH.');
  else
    console.error(
      'Skipping the tests of the page: there is no Chromium on the PATH, and CAIRN_BROWSER is not set.',
    );
}

/** Decides where the integration tests get their Redis, and says so. */
async function chooseRedis() {
  if (process.env['CAIRN_TEST_REDIS'] === 'cluster')
    return console.error('\nRedis for the tests: a cluster of three masters.');
  const docker = await getContainerRuntimeClient().then(
    () => true,
    () => false,
  );
  if (!docker && process.env['CAIRN_TEST_DOCKER']) {
    throw new Error('These tests need a Docker engine, and none answers.');
  }
  process.env['CAIRN_TEST_REDIS'] = docker ? 'container' : 'local';
  console.error(
    docker
      ? '\nRedis for the tests: Testcontainers.'
      : '\nRedis for the tests: a local server, since no Docker engine answers.',
  );
}

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/**
 * The browser that `CAIRN_BROWSER` names, or else a Chromium on the PATH. The headless shell is preferred,
 * because it opens a page three times as fast.
 * @returns {string | undefined}
 */
export function findChromium() {
  return (
    process.env['CAIRN_BROWSER'] ||
    onPath('chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome')
  );
}

/**
 * The browser that `CAIRN_FIREFOX` names, or else Debian's Firefox on the PATH. Ubuntu's `firefox` is
 * not looked for, because it is a snap, which cannot read a profile in the temporary folder.
 * @returns {string | undefined}
 */
export function findFirefox() {
  return process.env['CAIRN_FIREFOX'] || onPath('firefox-esr');
}

/**
 * @param {string[]} names
 * @returns {string | undefined}
 */
function onPath(...names) {
  const folders = (process.env['PATH'] ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/**
 * The browser that `CAIRN_BROWSER` names, or else a Chromium on the PATH.
 * @returns {string | undefined}
 */
export function findChromium() {
  const folders = (process.env['PATH'] ?? '').split(delimiter);
  const paths = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  return process.env['CAIRN_BROWSER'] || paths.find(existsSync);
}

import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

/** A relative path in an `import`, an `export ... from` or a `require`. */
const RELATIVE_IMPORT = /\b(?:from|import|require)[\s(]*['"](\.\.?\/[^'"\n]+)['"]/g;

/** A module's own code, which leaves out the packages that it imports. */
export interface Sources {
  /** Absolute paths: the module, and then every file that it imports by a relative path. */
  files: [string, ...string[]];
  /** It changes when any of the files does. It does not depend on their folder or their line endings. */
  hash: string;
}

export function readSources(file: string): Sources {
  const files = new Set([file]);
  const hash = createHash('sha256');
  // A set's iterator also visits the members that are added during the loop.
  for (const each of files) {
    const text = readFileSync(each, 'utf8').replaceAll('\r\n', '\n');
    hash.update(text);
    for (const [, specifier] of text.matchAll(RELATIVE_IMPORT)) {
      const path = resolve(dirname(each), specifier!);
      // `require` lets the extension be left out.
      const imported = [path, `${path}.js`, `${path}.json`].find(isFile);
      if (imported) files.add(imported);
    }
  }
  return { files: [...files] as Sources['files'], hash: hash.digest('hex').slice(0, 16) };
}

export function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
}

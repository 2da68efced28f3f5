import { compareNames, grouped, InputError, isIgnoredName } from '@cairn/engine';
import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expandHome, tryRead } from '@cairn/files';

const MAX_FOLDERS = 100_000;

/** Lists a folder's files and subfolders in order of name. Hidden ones and `__MACOSX` are skipped. */
export function listFolder(folder: string): { files: string[]; folders: string[] } {
  const entries = tryRead(folder, () =>
    readdirSync(expandHome(folder), { withFileTypes: true }),
  ).filter(({ name }) => !isIgnoredName(name));
  const found = { files: [] as string[], folders: [] as string[] };
  for (const entry of entries.sort((one, other) => compareNames(one.name, other.name))) {
    const target = entry.isSymbolicLink() ? followLink(join(folder, entry.name)) : entry;
    // Anything else is skipped, because reading a pipe, for example, could block forever.
    if (target?.isFile()) found.files.push(entry.name);
    else if (target?.isDirectory()) found.folders.push(entry.name);
  }
  return found;
}

/** Yields every folder at or below `root` with its files. A folder with several links is visited once. */
export function* walk(root: string): Generator<{ folder: string; files: string[] }> {
  const seen = new Set<string>();
  const pending = [root];
  for (let folder; (folder = pending.pop()) !== undefined;) {
    const here = folder;
    const real = tryRead(here, () => realpathSync(expandHome(here)));
    if (seen.has(real)) continue;
    if (seen.add(real).size > MAX_FOLDERS) {
      throw new InputError(
        `${root}: it has over ${grouped(MAX_FOLDERS)} folders, which is the limit`,
      );
    }
    const { files, folders } = listFolder(here);
    yield { folder: here, files };
    for (const name of folders.reverse()) pending.push(join(here, name));
  }
}

function followLink(path: string): { isFile(): boolean; isDirectory(): boolean } | undefined {
  try {
    return statSync(expandHome(path));
  } catch {
    return undefined;
  }
}

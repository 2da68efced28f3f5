import { closeSync, existsSync, openSync, readFileSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { describeMissingRedis, findRedisServer, nameOf, type Release } from './find-redis.cjs';

/** The first release that keeps its data in `appendonlydir`. Older ones ignore that folder and start empty. */
const FIRST_WITH_MANIFEST: Release = { product: 'Redis', major: 7, minor: 0 };
/** A snapshot names the release that wrote it within its first bytes. */
const HEAD_BYTES = 128;

/** Chooses a server that can read the data in a folder, which may be new. If there is none, it says why. */
export function serverForFolder(folder: string): { program: string } | { problem: string } {
  const writer = writerOf(folder);
  const program = findRedisServer(writer);
  if (program) return { program };
  const missing = describeMissingRedis(writer);
  if (!writer) return { problem: missing };
  return {
    problem: `the data in ${folder} was written by ${nameOf(writer)}, and is left untouched: ${missing}`,
  };
}

/** Finds the release that wrote a folder's data, from the snapshot that starts its append-only files. */
function writerOf(folder: string): Release | undefined {
  const parts = join(folder, 'appendonlydir');
  const manifest = join(parts, 'appendonly.aof.manifest');
  if (!existsSync(manifest)) return writerOfSnapshot(join(folder, 'appendonly.aof'));
  const base = /^file (\S+) .*type b/m.exec(readFileSync(manifest, 'utf8'))?.[1];
  const writer = base ? writerOfSnapshot(join(parts, base)) : undefined;
  // After an upgrade the base file may still be the old release's, so the manifest sets a minimum.
  return writer && writer.major >= FIRST_WITH_MANIFEST.major ? writer : FIRST_WITH_MANIFEST;
}

function writerOfSnapshot(path: string): Release | undefined {
  if (!existsSync(path)) return undefined;
  const head = Buffer.alloc(HEAD_BYTES);
  const file = openSync(path, 'r');
  try {
    readSync(file, head);
  } finally {
    closeSync(file);
  }
  const [, product, major, minor] =
    /^(?:REDIS|VALKEY).*?(redis|valkey)-ver.(\d+)\.(\d+)/s.exec(head.toString('latin1')) ?? [];
  if (!product) return undefined;
  return {
    product: product === 'redis' ? 'Redis' : 'Valkey',
    major: Number(major),
    minor: Number(minor),
  };
}

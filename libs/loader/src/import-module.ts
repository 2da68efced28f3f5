import Module, { createRequire, type ResolveHook } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Sources } from './sources';

const PACKAGE = 'cairn-games';

/** By path: the hash of a module's code when it was first imported. */
const firstHashes = new Map<string, string>();
let hasHook = false;

/**
 * Imports a user's module. If its code has changed since it was last imported, the new code is loaded.
 * It may import `cairn-games` even where that package is not installed, such as in a container.
 */
export function importModule({ files, hash }: Sources): Promise<Record<string, unknown>> {
  const [file] = files;
  const url = pathToFileURL(file);
  const moduleRequire = createRequire(file);
  if (!firstHashes.has(file)) firstHashes.set(file, hash);
  // Node caches a module by its URL, so each later revision needs a URL of its own.
  if (firstHashes.get(file) !== hash) {
    url.search = `revision=${hash}`;
    for (const each of files) Reflect.deleteProperty(moduleRequire.cache, each);
  }
  if (url.search || !canResolve(moduleRequire, PACKAGE)) addResolveHook();
  return import(url.href);
}

function canResolve(moduleRequire: NodeJS.Require, name: string): boolean {
  try {
    return !!moduleRequire.resolve(name);
  } catch {
    return false;
  }
}

/** Node 20 runs this function's text on another thread, so it must use nothing but its arguments. */
function resolveHook(name: string, sdkUrl: string): ResolveHook {
  return (specifier, context, next) => {
    if (specifier === name) return { url: sdkUrl, shortCircuit: true };
    const revision = /^\.\.?\//.test(specifier) && context.parentURL?.match(/\?revision=\w+$/);
    return next(revision ? specifier + revision[0] : specifier, context);
  };
}

function addResolveHook(): void {
  if (hasHook) return;
  hasHook = true;
  const args = [PACKAGE, pathToFileURL(join(__dirname, 'sdk.js')).href] as const;
  // Node 22.15 added `registerHooks`, and later versions deprecate `register`.
  const { registerHooks } = Module as { registerHooks?(hooks: { resolve: ResolveHook }): void };
  if (registerHooks) return registerHooks({ resolve: resolveHook(...args) });
  const source = `export const resolve = (${resolveHook})(...${JSON.stringify(args)});`;
  Module.register(`data:text/javascript,${encodeURIComponent(source)}`);
}

// Builds one project, with all its dependencies, as dist/NAME.js.
import { build } from 'esbuild';
import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

const name = String(process.argv[2]);

/** @type {import('esbuild').BuildOptions} */
const options = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  // Less to read at every start. Names are kept, for stack traces and profiles.
  minifyWhitespace: true,
  lineLimit: 200,
  loader: { '.lua': 'text' },
  // tsconfig.base.json points this name at its type declarations.
  alias: { redlock: fileURLToPath(import.meta.resolve('redlock')) },
  // BullMQ can use these in place of ioredis, and loads them only when asked to.
  // The benchmarks alone use Playwright, from where it is installed. Piscina does without the last.
  external: ['pg', '@valkey/valkey-glide', 'playwright-core', '@napi-rs/nice'],
  logLevel: 'warning',
};

/** These are most of the command's code, and `--local` and `verify` use none. They get a bundle of their own. */
const NETWORK = ['bullmq', 'ioredis', 'pino', 'prom-client', 'ws'];

/** @type {import('esbuild').Plugin} */
const setAside = {
  name: 'set aside',
  setup(plugin) {
    plugin.onResolve({ filter: /cli\.network/ }, () => ({ external: true }));
    plugin.onResolve({ filter: new RegExp(`^(${NETWORK.join('|')})$`) }, ({ path }) => ({
      path,
      namespace: 'aside',
    }));
    plugin.onLoad({ filter: /./, namespace: 'aside' }, ({ path }) => ({
      contents: `module.exports = require('./cli.network.js')['${path}']();`,
    }));
  },
};

if (name === 'sdk') {
  await build({ ...options, entryPoints: ['libs/sdk/src/index.ts'], outfile: 'dist/sdk.js' });
} else if (name === 'arena') {
  const entryPoints = {
    host: 'libs/arena/src/bots/host.ts',
    task: 'libs/arena/src/series/task.ts',
  };
  await build({ ...options, entryPoints, outdir: 'dist', entryNames: 'arena.[name]' });
  // Piscina starts its threads from a file of this name beside the program.
  await build({
    ...options,
    entryPoints: ['node_modules/piscina/dist/worker.js'],
    outfile: 'dist/worker.js',
  });
} else if (name === 'cli') {
  await buildProgram('cli', { entryPoints: ['apps/cli/src/main.ts'], plugins: [setAside] });
  const loaders = NETWORK.map((id) => `module.exports['${id}'] = () => require('${id}');`);
  await buildProgram('cli.network', { stdin: { contents: loaders.join(''), resolveDir: '.' } });
} else {
  await buildProgram(name, {
    entryPoints: [
      existsSync(`apps/${name}`) ? `apps/${name}/src/main.ts` : `tools/${name}/main.ts`,
    ],
  });
}

/**
 * `cairn play` starts five processes for a match of a second, so a program ships compiled: `load.cjs`
 * runs its bundle from bytecode.
 * @param {string} name
 * @param {import('esbuild').BuildOptions} source
 */
async function buildProgram(name, source) {
  const outfile = `dist/${name}.bundle.js`;
  const [banner, footer] = [{ js: '(function (require, module, __dirname) {' }, { js: '})' }];
  await build({ ...options, ...source, outfile, banner, footer });

  setFlagsFromString('--no-lazy');
  const script = new Script(readFileSync(outfile, 'utf8'), { filename: outfile });
  setFlagsFromString('--lazy');
  writeFileSync(`dist/${name}.bytecode`, script.createCachedData());
  copyFileSync('tools/build/load.cjs', `dist/${name}.js`);
}

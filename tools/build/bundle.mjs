// Builds one app, with all its dependencies, as dist/NAME.js and the two files that it loads.
import { build } from 'esbuild';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

const name = process.argv[2];
const bundle = `dist/${name}.bundle.js`;

await build({
  entryPoints: [name === 'bench' ? 'tools/bench/main.ts' : `apps/${name}/src/main.ts`],
  outfile: bundle,
  bundle: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  banner: { js: '(function (require, module, __dirname) {' },
  footer: { js: '})' },
  // Less to read at every start. Names are kept, for stack traces and profiles.
  minifyWhitespace: true,
  lineLimit: 200,
  loader: { '.lua': 'text' },
  // tsconfig.base.json points this name at its type declarations.
  alias: { redlock: fileURLToPath(import.meta.resolve('redlock')) },
  // BullMQ can use these in place of ioredis, and loads them only when asked to.
  external: ['pg', '@valkey/valkey-glide'],
  logLevel: 'warning',
});

// `cairn play` starts five processes for a match of a second, so every function is compiled now.
setFlagsFromString('--no-lazy');
const script = new Script(readFileSync(bundle, 'utf8'), { filename: bundle });
setFlagsFromString('--lazy');
writeFileSync(`dist/${name}.bytecode`, script.createCachedData());
copyFileSync('tools/build/load.cjs', `dist/${name}.js`);

// Bundles one app, with all its dependencies, into dist/NAME.js.
import { build } from 'esbuild';
import { fileURLToPath } from 'node:url';

const name = process.argv[2];

await build({
  entryPoints: [name === 'bench' ? 'tools/bench/main.ts' : `apps/${name}/src/main.ts`],
  outfile: `dist/${name}.js`,
  bundle: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  // Less to parse at every start. Names are kept, for stack traces and profiles.
  minifyWhitespace: true,
  lineLimit: 200,
  loader: { '.lua': 'text' },
  // tsconfig.base.json points this name at its type declarations.
  alias: { redlock: fileURLToPath(import.meta.resolve('redlock')) },
  // BullMQ can use these in place of ioredis, and loads them only when asked to.
  external: ['pg', '@valkey/valkey-glide'],
  logLevel: 'warning',
});

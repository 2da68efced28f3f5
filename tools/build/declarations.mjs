// Generates the package's declarations from the SDK's source. With `--check`, it fails if the committed file differs.
import { readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';

const FILE = 'libs/sdk/cairn-games.d.ts';

const bundle = await rollup({
  input: 'libs/sdk/src/index.ts',
  plugins: [dts({ tsconfig: 'tsconfig.json' })],
  // Other packages stay out of the bundle, and the public types must not need them.
  external: (id) => !/^(\.|\/|@cairn\/|libs\/)/.test(id),
  treeshake: { moduleSideEffects: false },
});
const [{ code, imports }] = (await bundle.generate({})).output;
if (imports.length > 0) throw new Error(`The public types need other packages: ${imports}`);
const text = await format(
  `// Generated from libs/sdk/src by \`npm run declarations\`. Do not edit it.\n\n${code}`,
  { ...(await resolveConfig(FILE)), filepath: FILE },
);

if (!process.argv.includes('--check')) writeFileSync(FILE, text);
else if (readFileSync(FILE, 'utf8') !== text) {
  console.error(`${FILE} is out of date. Run npm run declarations.`);
  process.exitCode = 1;
}

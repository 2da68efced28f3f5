// Generates the package's declarations from the SDK's source. With `--check`, it fails if the committed file differs.
import { generateDtsBundle } from 'dts-bundle-generator';
import { readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';

const FILE = 'libs/sdk/cairn-games.d.ts';

const [bundle] = generateDtsBundle(
  [{ filePath: 'libs/sdk/src/index.ts', output: { noBanner: true, exportReferencedTypes: false } }],
  { preferredConfigPath: 'tsconfig.json' },
);
const text = await format(
  `// Generated from libs/sdk/src by \`npm run declarations\`. Do not edit it.\n\n${bundle}`,
  { ...(await resolveConfig(FILE)), filepath: FILE },
);

if (!process.argv.includes('--check')) writeFileSync(FILE, text);
else if (readFileSync(FILE, 'utf8') !== text) {
  console.error(`${FILE} is out of date. Run npm run declarations.`);
  process.exitCode = 1;
}

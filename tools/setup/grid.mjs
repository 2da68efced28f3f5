// `npm run --silent grid -- WIDTH HEIGHT` prints a map for Monsters.
import { createRequire } from 'node:module';
import { build, ROOT } from './prepare.mjs';

build();
const { gridMap } = createRequire(import.meta.url)(ROOT);
try {
  process.stdout.write(gridMap(Number(process.argv[2]), Number(process.argv[3])));
} catch (error) {
  console.error(`npm run grid -- WIDTH HEIGHT: ${/** @type {Error} */ (error).message}`);
  process.exitCode = 2;
}

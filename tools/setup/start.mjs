// `npm start -- ARGS` is `cairn ARGS`. Without arguments, it plays the example.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { prepare, ROOT } from './prepare.mjs';

const bag = join(ROOT, 'examples', 'pebbles', '1-to-100.csv');
if (process.argv.length === 2)
  process.argv.push('play', 'pebbles', '--players', '4', '--bags', bag, bag, bag);

prepare();
// npm changes to the project's root, but the user's paths are relative to where the command was typed.
process.chdir(process.env['INIT_CWD'] ?? '.');
// The command runs in this process, so that signals and the exit status need no forwarding.
createRequire(import.meta.url)(join(ROOT, 'dist', 'cli.js'));

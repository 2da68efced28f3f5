// `npm start -- ARGS` is `cairn ARGS`. With none, it plays the example.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { prepare, ROOT } from './prepare.mjs';

const bag = join(ROOT, 'examples', 'pebbles', '1-to-100.csv');
if (process.argv.length === 2)
  process.argv.push('play', 'pebbles', '--players', '4', '--bags', bag, bag, bag);

prepare();
// npm moves to the project's root, but paths are the user's, from where they typed the command.
process.chdir(process.env['INIT_CWD'] ?? '.');
// In this very process, so that signals and the exit status need no passing on.
createRequire(import.meta.url)(join(ROOT, 'dist', 'cli.js'));

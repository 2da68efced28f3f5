// `npm run chaos -- ARGS`.
import { prepare, runNode } from './prepare.mjs';

prepare();
runNode('tools/build/bundle.mjs', 'chaos');
if (!process.exitCode) runNode('dist/chaos.js', ...process.argv.slice(2));

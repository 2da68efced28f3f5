// `npm run bench -- ARGS`.
import { prepare, runNode } from './prepare.mjs';

prepare();
runNode('tools/build/bundle.mjs', 'bench');
if (!process.exitCode) runNode('dist/bench.js', ...process.argv.slice(2));

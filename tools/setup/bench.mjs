// `npm run bench -- ARGS`.
import { providePeers } from './peers.mjs';
import { prepare, runNode } from './prepare.mjs';

prepare();
if (process.argv.includes('--peers')) process.env['CAIRN_PEERS_NODE'] = providePeers();
runNode('tools/build/bundle.mjs', 'bench');
if (!process.exitCode) runNode('dist/bench.js', ...process.argv.slice(2));

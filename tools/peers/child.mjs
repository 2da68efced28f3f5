// Both ends of the link between the bots' process and the server's.
import { fork } from 'node:child_process';
import { once } from 'node:events';

export const LOOPBACK = '127.0.0.1';

/**
 * Calls `use` with the URL of a server in a process of its own. Fails if the server stops first.
 * @template Value
 * @param {URL} script
 * @param {(url: string) => Promise<Value>} use
 * @returns {Promise<Value>}
 */
export async function withServer(script, use) {
  const child = fork(script, {
    // Nothing is inherited, so a stray DEBUG cannot slow a peer down.
    env: { NODE_ENV: 'production' },
    // Standard output is reserved for the figures.
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  const stopped = once(child, 'exit').then(([code, signal]) => {
    throw new Error(`The server stopped during the run (${signal ?? `exit code ${code}`}).`);
  });
  try {
    return await Promise.race([once(child, 'message').then(([url]) => use(url)), stopped]);
  } finally {
    child.kill('SIGKILL');
  }
}

/**
 * In the server's process: tells the parent where to connect, and exits when the parent is gone.
 * @param {import('node:net').Server} listener
 * @returns {void}
 */
export function serveParent(listener) {
  const { address, port } = listener.address();
  if (address !== LOOPBACK) throw new Error(`The server listens on ${address}, not on loopback.`);
  // The channel closes however the parent ends, even by SIGKILL, and it may have done so already.
  if (!process.connected) process.exit(1);
  process.once('disconnect', () => process.exit(1));
  process.send(`http://${address}:${port}`);
}

import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';

/** Keeps the last list of process groups that it was sent, and kills them when its input closes. */
const WATCHDOG =
  'while read -r line; do groups=$line; done; [ -z "$groups" ] || kill -s KILL -- $groups';
/** Holds a program back until the watchdog knows of it. */
const GATE = 'read -r go && exec "$@"';

const alive = new Set<number>();
let watchdog: ChildProcessWithoutNullStreams | undefined;

/** Starts a program that, with all that it starts in turn, cannot outlive this process. */
export function spawnGuarded(
  command: string[],
  env?: NodeJS.ProcessEnv,
): ChildProcessWithoutNullStreams {
  const child = shell(GATE, command, { ...process.env, ...env });
  const pid = child.pid!;
  alive.add(pid);
  updateWatchdog();
  child.stdin.write('go\n');
  return child.on('exit', () => {
    killGroup(pid);
    alive.delete(pid);
    updateWatchdog();
  });
}

function killGroup(pid: number): void {
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // It has left nothing behind.
  }
}

/** However this process ends, even by `kill -9`, the system closes the watchdog's input. */
function updateWatchdog(): void {
  watchdog ??= shell(WATCHDOG, [], {});
  watchdog.stdin.write(`${[...alive].map((pid) => -pid).join(' ')}\n`);
  if (alive.size > 0) return;
  watchdog.stdin.end();
  watchdog = undefined;
}

/** In a group of its own, so that Ctrl-C reaches only this process, which then stops things in order. */
function shell(
  script: string,
  args: string[],
  env: NodeJS.ProcessEnv,
): ChildProcessWithoutNullStreams {
  const child = spawn('/bin/sh', ['-c', script, 'cairn', ...args], { detached: true, env });
  // A child that has died cannot be written to, and its exit is reported by itself.
  child.stdin.on('error', () => undefined);
  return child;
}

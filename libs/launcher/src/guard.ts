import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';

/** A shell script that remembers the last list of process groups it read, and kills them when its input closes. */
const WATCHDOG =
  'while read -r line; do groups=$line; done; [ -z "$groups" ] || kill -s KILL -- $groups';
/** A shell script that delays a program until the watchdog has been sent its process group. */
const WAIT_THEN_EXEC = 'read -r go && exec "$@"';

const alive = new Set<number>();
let watchdog: ChildProcessWithoutNullStreams | undefined;

/** Starts a program. It and all of its descendants are killed when this process ends. */
export function spawnGuarded(
  command: string[],
  env?: NodeJS.ProcessEnv,
): ChildProcessWithoutNullStreams {
  const child = shell(WAIT_THEN_EXEC, command, { ...process.env, ...env });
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
    // The group has no processes left.
  }
}

/** Sends the watchdog the live groups. Its input closes however this process ends, even by `kill -9`. */
function updateWatchdog(): void {
  watchdog ??= shell(WATCHDOG, [], {});
  watchdog.stdin.write(`${[...alive].map((pid) => -pid).join(' ')}\n`);
  if (alive.size > 0) return;
  watchdog.stdin.end();
  watchdog = undefined;
}

/** Runs a script in its own process group. Ctrl-C then reaches only this process, which can stop cleanly. */
function shell(
  script: string,
  args: string[],
  env: NodeJS.ProcessEnv,
): ChildProcessWithoutNullStreams {
  const child = spawn('/bin/sh', ['-c', script, 'cairn', ...args], { detached: true, env });
  // Writing to a dead child fails. That is ignored, because the child's exit is reported separately.
  child.stdin.on('error', () => undefined);
  return child;
}

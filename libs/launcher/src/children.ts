import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { createInterface } from 'node:readline';

const KEPT_LINES = 200;
const KILL_AFTER_MS = 2000;

/** Keeps the last list of process ids that it was sent, and kills them when its input closes. */
const WATCHDOG = 'while read -r line; do pids=$line; done; [ -z "$pids" ] || kill -9 $pids';
/** Holds a program back until the watchdog knows its id. */
const GATE = 'read -r go && exec "$@"';

const alive = new Set<number>();
let watchdog: ChildProcessWithoutNullStreams | undefined;

/** However this process ends, even by `kill -9`, the system closes the watchdog's input. */
function updateWatchdog(): void {
  watchdog ??= shell(WATCHDOG, [], {});
  watchdog.stdin.write(`${[...alive].join(' ')}\n`);
  if (alive.size > 0) return;
  watchdog.stdin.end();
  watchdog = undefined;
}

/** Detached, so that Ctrl-C reaches only this process, which then stops things in order. */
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

/** A process that cannot outlive this one. */
export class Child extends EventEmitter<{ line: [string] }> {
  readonly pid: number;
  /** Resolves to the exit status, or to null if a signal ended the process. */
  readonly exited: Promise<number | null>;
  /** The last lines of its standard output and error. */
  readonly lines: string[] = [];
  private readonly process: ChildProcessWithoutNullStreams;

  constructor(
    command: string[],
    { env = {}, input = '' }: { env?: NodeJS.ProcessEnv; input?: string },
  ) {
    super();
    this.process = shell(GATE, command, { ...process.env, ...env });
    this.pid = this.process.pid!;
    alive.add(this.pid);
    updateWatchdog();
    this.process.stdin.end(`go\n${input}`);

    for (const output of [this.process.stdout, this.process.stderr]) {
      createInterface(output).on('line', (line) => {
        if (this.lines.push(line) > KEPT_LINES) this.lines.shift();
        this.emit('line', line);
      });
    }
    this.process.on('exit', () => {
      alive.delete(this.pid);
      updateWatchdog();
    });
    this.exited = new Promise((resolve) => this.process.on('close', resolve));
  }

  /** Resolves to the first line that matches, past or future. Rejects if the process ends first. */
  line(pattern: RegExp): Promise<string> {
    return new Promise((resolve, reject) => {
      const check = (line: string): void => {
        if (!pattern.test(line)) return;
        this.off('line', check);
        resolve(line);
      };
      this.on('line', check);
      this.lines.forEach(check);
      void this.exited.then(() =>
        reject(new Error(`it ended, saying: ${this.lines.slice(-3).join('\n')}`)),
      );
    });
  }

  signal(signal: NodeJS.Signals): void {
    this.process.kill(signal);
  }

  /** Signals the process and waits for it to end. One that takes over 2 s is killed. */
  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
    this.signal(signal);
    const impatience = setTimeout(() => this.signal('SIGKILL'), KILL_AFTER_MS);
    return this.exited.finally(() => clearTimeout(impatience));
  }
}

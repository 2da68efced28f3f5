import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { createInterface } from 'node:readline';
import { spawnGuarded } from './guard';

const KEPT_LINES = 200;
const KILL_AFTER_MS = 2000;

/** A child process whose output is read as lines. It cannot outlive this process. */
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
    this.process = spawnGuarded(command, env);
    this.pid = this.process.pid!;
    this.process.stdin.end(input);

    for (const output of [this.process.stdout, this.process.stderr]) {
      createInterface(output).on('line', (line) => {
        if (this.lines.push(line) > KEPT_LINES) this.lines.shift();
        this.emit('line', line);
      });
    }
    this.exited = new Promise((resolve) => this.process.on('close', resolve));
  }

  /** Resolves to the first matching line, even one already written. Rejects if the process ends first. */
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
        reject(new Error(`it ended, and its last output was: ${this.lines.slice(-3).join('\n')}`)),
      );
    });
  }

  signal(signal: NodeJS.Signals): void {
    this.process.kill(signal);
  }

  /** Signals the process and waits for it to end. It is killed if that takes more than 2 s. */
  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
    this.signal(signal);
    const killTimer = setTimeout(() => this.signal('SIGKILL'), KILL_AFTER_MS);
    return this.exited.finally(() => clearTimeout(killTimer));
  }
}

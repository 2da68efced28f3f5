import { grouped, quote, type Fault } from '@cairn/engine';
import { spawnGuarded } from '@cairn/launcher';
import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { createInterface } from 'node:readline';

/** From one line that it is sent to the next. */
const MAX_OUTPUT_BYTES = 1024 * 1024;
const EXIT_WITHIN_MS = 500;

export class Failure {
  constructor(
    readonly fault: Fault,
    readonly cause: string,
  ) {}
}

/** Makes a reply of a line, or gives undefined to wait for another. */
type Reader<Reply> = (line: string) => Reply | Failure | undefined;

/** A bot's process. It is sent a line at a time, and whatever it does, the wait for its reply ends. */
export class Program {
  /** Why it can be asked no more, once that is so. */
  failure: Failure | undefined;
  onStderr: (text: string) => void = () => undefined;
  /** Hears every line, whether a reply is awaited or not. */
  onLine: (line: string) => void = () => undefined;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly closed: Promise<unknown>;
  private waiting: { read: Reader<unknown>; resolve(reply: unknown): void } | undefined;
  private outputBytes = 0;
  private lastWords = '';

  constructor(command: string[]) {
    // Python would otherwise hold its answers back when it writes to a pipe.
    const child = (this.child = spawnGuarded(command, { PYTHONUNBUFFERED: '1' }));
    child.stdout.on('data', (bytes: Buffer) => {
      if ((this.outputBytes += bytes.length) <= MAX_OUTPUT_BYTES) return;
      this.kill(
        new Failure(
          'illegal',
          `it wrote over ${grouped(MAX_OUTPUT_BYTES)} bytes to standard output for one move`,
        ),
      );
    });
    createInterface(child.stdout).on('line', (line) => {
      this.onLine(line);
      const reply = line.trim() === '' ? undefined : this.waiting?.read(line);
      if (reply !== undefined) this.settle(reply);
    });
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.lastWords = (this.lastWords + text).slice(-1000);
      this.onStderr(text);
    });
    // Something that it started in a session of its own may hold its pipes open.
    child.on('exit', () => setTimeout(() => this.closePipes(), EXIT_WITHIN_MS).unref());
    this.closed = new Promise((resolve) =>
      child.on('close', (status, signal) => {
        const words = this.lastWords
          .trim()
          .split('\n')
          .findLast((line) => !/^Node\.js v|^\s|^\}?$/.test(line));
        const how = signal ? `it was killed by ${signal}` : `it exited with status ${status}`;
        resolve(
          this.settle(
            (this.failure ??= new Failure(
              'crash',
              words ? `${how}, saying ${quote(words, 200)}` : how,
            )),
          ),
        );
      }),
    );
  }

  /** Resolves to the next reply, or to undefined if none comes in time. */
  async hear<Reply>(read: Reader<Reply>, withinMs: number): Promise<Reply | Failure | undefined> {
    if (this.failure) return this.failure;
    let timer;
    const reply = await new Promise((resolve) => {
      const waiting = (this.waiting = { read, resolve });
      // If this process was the slow one, the reply is already in the pipe, and is read first.
      timer = setTimeout(
        () => setImmediate(() => this.waiting === waiting && this.stopWaiting()),
        withinMs,
      );
    });
    clearTimeout(timer);
    return reply as Reply;
  }

  stopWaiting(): void {
    this.settle(undefined);
  }

  tell(line: string): void {
    this.outputBytes = 0;
    this.child.stdin.write(`${line}\n`);
  }

  kill(failure: Failure): void {
    this.settle((this.failure ??= failure));
    this.child.stdout.destroy();
    this.child.kill('SIGKILL');
  }

  /** Closes its input, and gives it a moment to exit. */
  async close(): Promise<void> {
    this.child.stdin.end();
    const impatience = setTimeout(() => this.child.kill('SIGKILL'), EXIT_WITHIN_MS);
    await this.closed;
    clearTimeout(impatience);
  }

  private closePipes(): void {
    this.child.stdout.destroy();
    this.child.stderr.destroy();
  }

  private settle(reply: unknown): void {
    this.waiting?.resolve(reply);
    this.waiting = undefined;
  }
}

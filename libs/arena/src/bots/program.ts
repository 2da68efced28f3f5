import { grouped, LineSplitter, quote, type Fault } from '@cairn/engine';
import { spawnGuarded } from '@cairn/launcher';
import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { findWindowsScript } from './line-ends';

/** The limits on standard output, from one line that a bot is sent to the next. */
const MAX_OUTPUT_BYTES = 1024 * 1024;
const MAX_OUTPUT_LINES = 10_000;
/** A shell exits with one of these when it cannot start a program. */
const NOT_STARTED = [126, 127];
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
  /** Hears every line that is not blank, whether a reply is awaited or not. */
  onLine: (line: string) => void = () => undefined;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly closed: Promise<unknown>;
  private waiting: { read: Reader<unknown>; resolve(reply: unknown): void } | undefined;
  private outputBytes = 0;
  private outputLines = 0;
  private readonly splitter = new LineSplitter('a bot', Infinity);
  private lastWords = '';

  constructor(private readonly command: string[]) {
    // Python would otherwise hold its answers back when it writes to a pipe.
    const child = (this.child = spawnGuarded(command, { PYTHONUNBUFFERED: '1' }));
    child.stdout
      .setEncoding('utf8')
      .on('data', (text: string) => this.receive(text))
      .on('end', () => this.splitter.end().forEach((line) => this.receiveLine(line)));
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.lastWords = (this.lastWords + text).slice(-1000);
      this.onStderr(text);
    });
    // Something that it started in a session of its own may hold its pipes open.
    child.on('exit', () => setTimeout(() => this.closePipes(), EXIT_WITHIN_MS).unref());
    this.closed = new Promise((resolve) =>
      child.on('close', (status, signal) => {
        this.failure ??= new Failure('crash', this.describeExit(status, signal));
        resolve(this.settle(this.failure));
      }),
    );
  }

  /** What it has written since its last line end. */
  get unfinishedLine(): string {
    return this.splitter.end().join('').trim();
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
    this.outputLines = 0;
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

  private receive(text: string): void {
    const flooded = (limit: string): void =>
      this.kill(new Failure('illegal', `it wrote over ${limit} to standard output for one move`));
    if ((this.outputBytes += Buffer.byteLength(text)) > MAX_OUTPUT_BYTES)
      return flooded(`${grouped(MAX_OUTPUT_BYTES)} bytes`);
    for (const line of this.splitter.push(text)) {
      if (++this.outputLines > MAX_OUTPUT_LINES)
        return flooded(`${grouped(MAX_OUTPUT_LINES)} lines`);
      this.receiveLine(line);
    }
  }

  private receiveLine(text: string): void {
    // Trimming also removes a byte order mark.
    const line = text.trim();
    if (line === '') return;
    this.onLine(line);
    const reply = this.waiting?.read(line);
    if (reply !== undefined) this.settle(reply);
  }

  private describeExit(status: number | null, signal: string | null): string {
    const script = NOT_STARTED.includes(status ?? 0) && findWindowsScript(this.command.at(-1)!);
    if (script)
      return `${quote(script, 200)} cannot be started, because it has Windows line ends (CRLF); save it with Unix line ends (LF)`;
    const words = this.lastWords
      .trim()
      .split('\n')
      .findLast((line) => !/^Node\.js v|^\s|^\}?$/.test(line));
    const how = signal ? `it was killed by ${signal}` : `it exited with status ${status}`;
    return words ? `${how}, saying ${quote(words, 200)}` : how;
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

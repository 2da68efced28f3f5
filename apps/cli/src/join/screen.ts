import { printable } from '@cairn/engine';
import type { LineReply } from '@cairn/protocol';
import { clearLine, createInterface, cursorTo, type Interface } from 'node:readline';
import { styleText } from 'node:util';

const STYLES: Partial<Record<LineReply['type'], Parameters<typeof styleText>[0]>> = {
  ask: 'bold',
  end: ['bold', 'green'],
  refused: 'red',
  moved: 'dim',
};

/** Prints the server's messages above a prompt that counts down to the deadline. */
export class Screen {
  readonly input: Interface;
  private readonly isTerminal = process.stdin.isTTY && process.stdout.isTTY;
  private deadlineAtMs: number | undefined;
  private note = '';
  private isClosed = false;

  constructor() {
    this.input = createInterface({
      input: process.stdin,
      output: this.isTerminal ? process.stdout : undefined,
    });
    const timer = setInterval(() => this.drawPrompt(false), 250).unref();
    this.input
      .on('line', () => this.drawPrompt())
      .on('close', () => {
        this.isClosed = true;
        clearInterval(timer);
        this.clearPrompt();
      });
  }

  show(type: LineReply['type'], text: string): void {
    const style = this.isTerminal && STYLES[type];
    const shown = printable(text);
    this.clearPrompt();
    process.stdout.write(`${style ? styleText(style, shown) : shown}\n`);
    this.drawPrompt();
  }

  countDown(inMs: number | null | undefined): void {
    this.deadlineAtMs = typeof inMs === 'number' ? performance.now() + inMs : undefined;
  }

  setNote(note: string): void {
    this.note = note;
  }

  private clearPrompt(): void {
    if (!this.isTerminal) return;
    cursorTo(process.stdout, 0);
    clearLine(process.stdout, 0);
  }

  private drawPrompt(always = true): void {
    if (!this.isTerminal || this.isClosed) return;
    const left =
      this.deadlineAtMs === undefined
        ? ''
        : `${Math.max(0, Math.ceil((this.deadlineAtMs - performance.now()) / 1000))} s`;
    const status = [this.note, left].filter(Boolean).join(', ');
    const prompt = status ? `[${status}] > ` : '> ';
    if (!always && prompt === this.input.getPrompt()) return;
    this.input.setPrompt(prompt);
    this.input.prompt(true);
  }
}

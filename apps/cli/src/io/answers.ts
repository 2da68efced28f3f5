import { LineSplitter, printable } from '@cairn/engine';

const MAX_ANSWER_LENGTH = 8192;

async function* readLines(): AsyncGenerator<string, undefined> {
  const splitter = new LineSplitter('standard input', MAX_ANSWER_LENGTH);
  for await (const piece of process.stdin.setEncoding('utf8')) yield* splitter.push(piece);
  yield* splitter.end();
}

/** The answers that the user types. Standard input is not touched until the first question. */
export class Answers {
  private readonly lines = readLines();
  private hasAsked = false;

  /** Writes a prompt to standard error. Resolves to the trimmed answer, or to undefined at the end of the input. */
  async ask(prompt: string): Promise<string | undefined> {
    this.hasAsked = true;
    process.stderr.write(printable(prompt));
    const { value, done } = await this.lines.next();
    // A terminal has already echoed a newline, but a pipe has not.
    if (done || !process.stdin.isTTY) process.stderr.write('\n');
    return value?.trim();
  }

  /** Lets go of standard input, which would keep the command running. An open question is rejected. */
  close(): void {
    if (this.hasAsked) process.stdin.destroy();
  }
}

import { LineSplitter, type Host } from '@cairn/engine';
import { EXIT, UserQuit } from '../exit';
import { readText } from '@cairn/files';
import { warn } from './terminal';

const MAX_ANSWER_LENGTH = 8192;

async function* readAnswers(): AsyncGenerator<string> {
  const splitter = new LineSplitter('standard input', MAX_ANSWER_LENGTH);
  for await (const piece of process.stdin.setEncoding('utf8')) yield* splitter.push(piece);
  yield* splitter.end();
}

function interrupt(): never {
  process.stderr.write('\n');
  process.exit(EXIT.interrupted);
}

/** The files and answers that a game read while it planned a match. A gateway needs them to plan it again. */
export interface UserInput {
  files: Record<string, string>;
  answers: string[];
}

/** Calls `use` with a `Host` that reads the user's files, and answers from a terminal or a pipe. */
export async function withHost<Value>(
  use: (host: Host) => Value | Promise<Value>,
): Promise<{ value: Value; input: UserInput }> {
  const answers = readAnswers();
  const input: UserInput = { files: {}, answers: [] };

  async function ask(question: string): Promise<string> {
    process.stderr.write(`${question} (E to exit) `);
    process.once('SIGINT', interrupt);
    const { value, done } = await answers.next();
    process.off('SIGINT', interrupt);
    // A terminal has already echoed a newline, but a pipe has not.
    if (done || !process.stdin.isTTY) process.stderr.write('\n');
    if (done || value.trim().toUpperCase() === 'E') throw new UserQuit();
    input.answers.push(value.trim());
    return value.trim();
  }

  try {
    return {
      value: await use({
        readText: (path, limitBytes) => (input.files[path] = readText(path, limitBytes)),
        ask,
        warn,
      }),
      input,
    };
  } finally {
    await answers.return(undefined);
  }
}

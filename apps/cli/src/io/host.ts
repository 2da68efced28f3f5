import { LineSplitter, type Host } from '@cairn/engine';
import { EXIT, UserLeft } from '../exit';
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

/** All that a game read as it was planned, from which a gateway can plan the same. */
export interface Read {
  files: Record<string, string>;
  answers: string[];
}

/** Lends `use` the user's files, and their answers from a terminal or a pipe alike. */
export async function withHost<Value>(
  use: (host: Host) => Value | Promise<Value>,
): Promise<{ value: Value; read: Read }> {
  const answers = readAnswers();
  const read: Read = { files: {}, answers: [] };

  async function ask(question: string): Promise<string> {
    process.stderr.write(`${question} (E to exit) `);
    process.once('SIGINT', interrupt);
    const { value, done } = await answers.next();
    process.off('SIGINT', interrupt);
    // A terminal has echoed the end of the line; a pipe has not.
    if (done || !process.stdin.isTTY) process.stderr.write('\n');
    if (done || value.trim().toUpperCase() === 'E') throw new UserLeft();
    read.answers.push(value.trim());
    return value.trim();
  }

  try {
    return {
      value: await use({
        readText: (path, limitBytes) => (read.files[path] = readText(path, limitBytes)),
        ask,
        warn,
      }),
      read,
    };
  } finally {
    await answers.return(undefined);
  }
}

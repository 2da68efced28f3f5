import {
  LineSplitter,
  readOptionValues,
  type Game,
  type Host,
  type Mode,
  type OptionValues,
  type Plan,
} from '@cairn/engine';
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

/** Checks a game's options and plans a match. The game can read files, and ask questions on standard input. */
export async function planMatch(
  game: Game,
  options: OptionValues,
  mode: Mode,
): Promise<UserInput & { plan: Plan }> {
  const values = readOptionValues(game.name, game.options, options);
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

  const read: Host['readText'] = (path, limit) => (input.files[path] = readText(path, limit));
  try {
    return { plan: await game.input.plan(values, { readText: read, ask, warn }, mode), ...input };
  } finally {
    await answers.return(undefined);
  }
}

import {
  readOptionValues,
  type Game,
  type Host,
  type Mode,
  type OptionValues,
  type Plan,
} from '@cairn/engine';
import { EXIT, UserQuit } from '../exit';
import { readText } from '@cairn/files';
import type { Answers } from './answers';
import { warn } from './terminal';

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
  answers: Answers,
): Promise<UserInput & { plan: Plan }> {
  const values = readOptionValues(game.name, game.options, options);
  const input: UserInput = { files: {}, answers: [] };

  async function ask(question: string): Promise<string> {
    process.once('SIGINT', interrupt);
    const answer = await answers.ask(`${question} (E to exit) `);
    process.off('SIGINT', interrupt);
    if (answer === undefined || answer.toUpperCase() === 'E') throw new UserQuit();
    input.answers.push(answer);
    return answer;
  }

  const read: Host['readText'] = (path, limit) => (input.files[path] = readText(path, limit));
  return { plan: await game.input.plan(values, { readText: read, ask, warn }, mode), ...input };
}

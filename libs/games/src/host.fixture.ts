import {
  InputError,
  readOptionValues,
  type Game,
  type Host,
  type Mode,
  type Plan,
} from '@cairn/engine';

/** A user with these files, who gives these answers and then leaves. `said` is all that they saw. */
export function scriptedHost(
  files: Record<string, string>,
  answers: string[] = [],
): Host & { said: string[] } {
  const said: string[] = [];
  return {
    said,
    readText(path) {
      const text = files[path];
      if (text === undefined) throw new InputError(`${path}: no such file`);
      return text;
    },
    async ask(question) {
      said.push(question);
      const answer = answers.shift();
      if (answer === undefined) throw new Error('the user left');
      return answer;
    },
    warn: (message) => void said.push(message),
  };
}

/** Plans a match from options as a user would type them. */
export async function planFrom(
  game: Game,
  typed: Record<string, unknown>,
  host: Host,
  mode: Mode = 'local',
): Promise<Plan> {
  return game.input.plan(readOptionValues(game.name, game.options, typed), host, mode);
}

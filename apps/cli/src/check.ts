import { counted, InputError } from '@cairn/engine';
import { checkOwnGame, importGame, isGamePath } from '@cairn/loader';
import { EXIT } from './exit';
import { say, sayJson } from './io/terminal';

/** `cairn check FILE`: runs the checks of `checkGame` on a game's module, with the `probes` that it exports. */
export async function check(path: string, { json }: { json?: boolean }): Promise<void> {
  if (!isGamePath(path))
    throw new InputError(`${path}: give the path of a game's module, such as ./my-game.mjs`);
  const { game, definition, probes } = await importGame(path);
  let checks: string[];
  try {
    checks = checkOwnGame(definition, probes);
  } catch (error) {
    process.exitCode = EXIT.failure;
    const { message } = error as Error;
    return json ? sayJson({ game: game.name, verdict: 'fail', message }) : say(`fail: ${message}`);
  }
  const leaksChecked = probes?.disguise !== undefined;
  if (json) return sayJson({ game: game.name, verdict: 'pass', checks, leaksChecked });
  const lines = checks.map((name) => `  ${name}`);
  if (!leaksChecked)
    lines.push('Leaks of secrets were not checked, because the module exports no probes.disguise.');
  return say([`pass: ${game.name} passes ${counted(checks.length, 'check')}`, ...lines].join('\n'));
}

import type { Append } from './definition-io';
import type { Game } from './game';
import type { Match, Step } from './match';
import { foldName } from './names';

/** A game may name a file after a player. A player's name may have these characters, but a file's name cannot. */
const NOT_IN_FILE_NAMES = /[/\0]/g;

/** A cache of each match's renamed files, since every step needs them. The key is the list of seat names. */
const renamedFiles = new WeakMap<readonly string[], Map<string, string>>();

/** The names of the files that a game writes beside its record. */
export function fileNames(game: Game, seatNames: readonly string[]): string[] {
  const files = game.files?.names(seatNames) ?? [];
  return files.map((file) => savedFileName(game, seatNames, file));
}

/** The name under which one of a game's files is saved. It differs only if no file can have that name. */
export function savedFileName(game: Game, seatNames: readonly string[], file: string): string {
  let renamed = renamedFiles.get(seatNames);
  if (!renamed) {
    renamed = renameUnusable(game.files?.names(seatNames) ?? []);
    renamedFiles.set(seatNames, renamed);
  }
  return renamed.size === 0 ? file : (renamed.get(file) ?? file);
}

/** Puts an underscore for each such character, and a number in front if another file has the result. */
function renameUnusable(files: string[]): Map<string, string> {
  const taken = new Set(files.map(foldName));
  const renamed = new Map<string, string>();
  for (const file of files) {
    const usable = file.replace(NOT_IN_FILE_NAMES, '_');
    if (usable === file) continue;
    let name = usable;
    for (let number = 2; taken.has(foldName(name)); number++) name = `${number}_${usable}`;
    taken.add(foldName(name));
    renamed.set(file, name);
  }
  return renamed;
}

/** Adds what one step of a match puts into its game's files. */
export function writeStep(game: Game, match: Match, { entry, events }: Step, append: Append): void {
  const { files } = game;
  const save: Append = (file, lines) => append(savedFileName(game, match.names, file), lines);
  for (const event of events) files?.writeEvent?.(event, match.names, save);
  if (entry.kind === 'end') files?.writeEnd(match.finished(entry), save);
}

import { newHeader, playHere, resultOf, withBots } from '@cairn/arena';
import { Match, RecordWriter, type Status } from '@cairn/engine';
import { createHash } from 'node:crypto';
import { loadGame, planMatch, readSettings, type MatchOptions } from './prepare';

/** The result of a match, as `cairn play --json` prints it. Each game adds fields of its own. */
export interface MatchResult {
  matchId: string;
  game: string;
  seed: string;
  status: Status;
  /** The names of the winners. */
  winners: string[];
  turns: number;
  /** By seat, if the game has `scores`. */
  scores?: readonly number[];
  [field: string]: unknown;
}

export interface PlayResult extends MatchResult {
  /** The text of `match.jsonl`. */
  record: string;
}

/** Plays one match in this process. It writes no file. */
export async function play(options: MatchOptions): Promise<PlayResult> {
  const game = await loadGame(options.game);
  const settings = readSettings(game, options);
  const header = newHeader(game, await planMatch(game, options.options), settings);
  const match = new Match(game, header);
  let record = '';
  const writer = new RecordWriter(header, (lines) => (record += lines), createHash('sha256'));
  const listener = { onStderr: (_seat: number, text: string) => process.stderr.write(text) };
  const { end, bots } = await withBots(game, header, listener, async (bots) => {
    for await (const { entry } of playHere(game, match, bots)) writer.add(entry);
    return { end: match.result(), bots };
  });
  writer.add(end);
  return { ...resultOf(game, match.finished(end), bots), record };
}

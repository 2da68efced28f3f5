import { InputError, optionNameOf, quote, wholeNumber } from '@cairn/engine';

/** Each command, how it is typed, and what it does. */
export const COMMANDS = {
  name: ['name NICKNAME', 'take a nickname, and get its ticket'],
  ticket: ['ticket TICKET', 'come back as yourself, to any seat that you have'],
  tables: ['tables', 'list the tables'],
  create: [
    'create TABLE',
    'open a table and sit at it; may add --players N, --rounds N, --deadline S, --game GAME',
  ],
  join: ['join TABLE', 'sit at a table'],
  bot: ['bot [STRATEGY]', 'add a bot to the table that you created'],
  ready: [
    'ready',
    'say that you are ready; a table starts when two or more are seated and all are ready',
  ],
  start: ['start', 'start the table that you created, ready or not'],
  watch: ['watch TABLE', 'follow a table that is playing'],
  players: ['players', 'list who has been here in the last ten minutes'],
  leaderboard: ['leaderboard [N]', 'show who has won most'],
  class: ['class CODE NAME', 'join a class'],
  teach: ['teach', 'open a class; may add --rounds N, --deadline S, --auto-close yes, --game GAME'],
  open: ['open', "open your class's next round"],
  close: ['close', "close your class's round"],
  groups: ['groups', "show your class's groups and scores"],
  end: ['end [now]', 'end your class early, with a result; now discards an open round'],
  remove: ['remove NAME', 'remove a name from your class'],
  stop: ['stop', 'end the game or class that you created, with no winner'],
  resume: ['resume MATCH SECRET', 'come back to a class'],
  leave: ['leave', 'leave your table, game or class; at the menu, disconnect'],
  quit: ['quit', 'leave, and disconnect'],
  json: ['json', 'get every answer as a line of JSON'],
  help: ['help', 'show this'],
} as const;
export type Word = keyof typeof COMMANDS;

export type Line =
  | { word: Word; text: string; options: Record<string, string> }
  /** Any other line is a move. Without `turn`, it is for the turn that was last asked. */
  | { word: 'move'; text: string; turn?: number };

const WITH_OPTIONS: readonly string[] = ['create', 'teach', 'ticket', 'resume'];

/** Parses one line, or returns undefined for an empty one. It throws only `InputError`. */
export function parseLine(typed: string): Line | undefined {
  const [first = '', ...rest] = typed.trim().split(/\s+/);
  const word = first.toLowerCase();
  if (word === '') return undefined;
  if (word === 'pick' || word === 'move') return { word: 'move', text: rest.join(' ') };
  if (word === 'turn') {
    if (!/^\d{1,9}$/.test(rest[0] ?? '')) throw new InputError('type: turn NUMBER MOVE');
    return { word: 'move', text: rest.slice(1).join(' '), turn: Number(rest[0]) };
  }
  if (!isWord(word)) return { word: 'move', text: typed.trim() };

  const optionsAt = WITH_OPTIONS.includes(word)
    ? rest.findIndex((part) => part.startsWith('--'))
    : -1;
  const parts = optionsAt < 0 ? rest : rest.slice(0, optionsAt);
  const [usage] = COMMANDS[word];
  const [, ...wanted] = usage.split(' ');
  const needed = wanted.filter((part) => !part.startsWith('[')).length;
  if (parts.length < needed || (wanted.length === 0 && parts.length > 0))
    throw new InputError(`type: ${usage}`);
  return {
    word,
    text: parts.join(' '),
    options: parseOptions(optionsAt < 0 ? [] : rest.slice(optionsAt)),
  };
}

function isWord(word: string): word is Word {
  return Object.hasOwn(COMMANDS, word);
}

function parseOptions(typed: string[]): Record<string, string> {
  const parts = typed.flatMap((part) => (part.startsWith('--') ? part.split('=', 2) : part));
  const options: [string, string][] = [];
  for (let at = 0; at < parts.length; at += 2) {
    const [option = '', value] = parts.slice(at, at + 2);
    if (!/^--[a-z][a-z-]*$/i.test(option) || !value || value.startsWith('--'))
      throw new InputError(
        `an option is typed as in --rounds 3, not as ${quote(parts.slice(at, at + 2).join(' '))}`,
      );
    options.push([optionNameOf(option.toLowerCase()), value]);
  }
  return Object.fromEntries(options);
}

/** Returns the log position to resume from. `--after` is ignored if `--match` names another match. */
export function resumeAt(
  matchId: string,
  { match = matchId, after = '0' }: Record<string, string>,
): number {
  return match === matchId ? wholeNumber(after, '--after', 0, Number.MAX_SAFE_INTEGER) : 0;
}

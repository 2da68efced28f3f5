import { InputError } from './errors';

export const MAX_NICKNAME_LENGTH = 32;

/** Control, private and invisible characters. The joiners that emoji and some scripts need are allowed. */
const INVISIBLE = /[^\P{C}\u200c\u200d]|[\u115f\u1160\u2800\u3164\uffa0]/u;
/** The flags of England, Scotland and Wales: a black flag, and then invisible tags that spell the region. */
const TAGGED_FLAG =
  /\u{1f3f4}\u{e0067}\u{e0062}(?:\u{e0065}\u{e006e}\u{e0067}|\u{e0073}\u{e0063}\u{e0074}|\u{e0077}\u{e006c}\u{e0073})\u{e007f}/gu;
const FLAG_OR_IGNORABLE = new RegExp(
  `(${TAGGED_FLAG.source})|\\p{Default_Ignorable_Code_Point}`,
  'gu',
);
const BOT_NAME = / bot \d+$/;

/** Returns a typed name, trimmed. Throws an `InputError` if it is empty, too long, has invisible characters or looks like a bot's. */
export function readName(typed: string, what = 'a name'): string {
  const refusal = (problem: string): InputError =>
    new InputError(`${what} ${problem}`, { detail: { field: 'name', problem } });
  const name = typed.normalize().replace(/\s+/g, ' ').trim();
  if (INVISIBLE.test(name.replace(TAGGED_FLAG, '')))
    throw refusal('cannot have control or invisible characters');
  if (foldName(name) === '' || [...name].length > MAX_NICKNAME_LENGTH)
    throw refusal(`has to be 1 to ${MAX_NICKNAME_LENGTH} characters long`);
  if (BOT_NAME.test(foldName(name))) throw refusal("cannot end as a bot's does");
  return name;
}

/** Names that differ only in letter case, width or invisible marks count as one. */
export function foldName(name: string): string {
  return name.normalize('NFKC').replace(FLAG_OR_IGNORABLE, '$1').trim().toLowerCase();
}

/** What a table's bot is called. No person can take such a name. */
export function botName(strategy: string, number: number): string {
  return `${strategy} bot ${number}`;
}

const MAX_HEADING_LENGTH = 500;
const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth tenth'.split(' ');

const NAME =
  /^((what is|what s|enter) )?((your|full|first|last|given|family|student|player|team|user|nick|sur) ?){0,2}names?$|^(student|player|participant|who|nom|nombre|naam)s?$/;
const ROUND = /^(\p{L}+ )?(round|period)( number| no)?$/u;
const PICK_WORD = /\b(guess(es)?|picks?|choice|answer|estimate|(?<!player )number|round|r)\b/;
/** Words that can stand beside a pick word without making it mean something else. */
const FILLER =
  /\b(a|the|your|my|player|what|is|s|whole|from|to|between|and|in|for|this|time|again|next|last|final)\b/;
const PLAIN_WORDS = new RegExp(`${PICK_WORD.source}|${FILLER.source}`, 'g');
const INSTRUCTION =
  /\b(pick|guess|choose|enter) ((an?|your) (whole )?(number|integer|guess|pick)|(two thirds )?of the average)\b/;

/** A heading taken apart. "Your 2nd guess" has the words "your guess" and the number 2. */
export type Heading = { words: string; numbers: number[] };

/** Separates a heading's numbers and ordinals from its other words, which are put in lower case. */
export function parseHeading(text: string): Heading {
  const start = text.slice(0, MAX_HEADING_LENGTH).toLowerCase();
  const words: string[] = [];
  const numbers: number[] = [];
  for (const token of start.match(/\d+(?:st|nd|rd|th)?|\p{L}+/gu) ?? []) {
    if (ORDINALS.includes(token)) numbers.push(ORDINALS.indexOf(token) + 1);
    else if (/^\d/.test(token)) numbers.push(parseInt(token));
    else words.push(token);
  }
  return { words: words.join(' '), numbers };
}

/** What a heading plainly says that its column holds. "Winning guess" says none of these. */
export function kindOfHeading(text: string): 'name' | 'round' | 'pick' | undefined {
  const { words, numbers } = parseHeading(text);
  // "Student 1" is somebody's name, and "Student" is a heading.
  if (NAME.test(words) && (numbers.length === 0 || words.includes('name'))) return 'name';
  if (ROUND.test(words) && numbers.length === 0) return 'round';
  const isPlain = PICK_WORD.test(words) && words.replace(PLAIN_WORDS, '').trim() === '';
  const isInstruction = words.replace(/^(round |please )+/, '').search(INSTRUCTION) === 0;
  return isPlain || isInstruction ? 'pick' : undefined;
}

/** Sorts columns by the one number or ordinal in which their headings differ. Gives undefined if they differ in any other way. */
export function inRoundOrder<Column extends Heading>(columns: Column[]): Column[] | undefined {
  const differsAt = (at: number): boolean =>
    new Set(columns.map(({ numbers }) => numbers[at])).size > 1;
  const most = Math.max(...columns.map(({ numbers }) => numbers.length));
  const places = [...Array(most).keys()].filter(differsAt);
  // A form calls the copies of a question "Guess", "Guess 2" and so on.
  const roundOf = ({ numbers }: Column): number => numbers[places[0] ?? 0] ?? 0;
  const isSeries =
    places.length <= 1 &&
    new Set(columns.map(({ words }) => words)).size === 1 &&
    new Set(columns.map(roundOf)).size === columns.length;
  return isSeries ? columns.toSorted((one, other) => roundOf(one) - roundOf(other)) : undefined;
}

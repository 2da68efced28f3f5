import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import * as z from 'zod';
import { BreachError, InputError } from './errors';
import type { Game } from './game';
import { checkJsonLimits } from './json-limits';
import { BlankLines } from './lines';
import { entrySchema, firstIssue, headerSchema, type Act, type Entry, type Header } from './log';
import { Match, type Step } from './match';
import { parseQuickly } from './quick';
import { parseJson, quote } from './text';

export const RECORD_FILE = 'match.jsonl';
const RECORD_FORMAT = 1;
/** This leaves room for the largest header of any shipped game, which has 6,000,000 numbers. */
const MAX_HEADER_VALUES = 7_000_000;
const MAX_ENTRY_VALUES = 600_000;

const formatSchema = z.object({ format: z.literal('cairn-match'), formatVersion: z.int() });
const sealSchema = z.object({ sha256: z.string() });

/** Finds a game by name, at the given version. */
export type FindGame<Found = Game> = (name: string, version: number) => Found | undefined;

/** A SHA-256 of UTF-8 text, such as Node's own. The default is slower, but runs anywhere. */
export interface Sha256 {
  update(text: string): unknown;
  digest(): Uint8Array;
}

/** The SHA-256 of lines that each end in a line feed. */
class LineHash {
  /** Encoding text costs far less in large pieces. */
  private unhashed = '';

  constructor(private readonly hash: Sha256 = sha256.create()) {}

  add(line: string): void {
    this.unhashed += `${line}\n`;
    if (this.unhashed.length < 65_536) return;
    this.hash.update(this.unhashed);
    this.unhashed = '';
  }

  hex(): string {
    this.hash.update(this.unhashed);
    return bytesToHex(this.hash.digest());
  }
}

/** Writes `match.jsonl`: the header at once, each entry, and the seal after the last. */
export class RecordWriter {
  private readonly hash: LineHash;

  constructor(
    header: Header,
    private readonly write: (lines: string) => void,
    hash?: Sha256,
  ) {
    this.hash = new LineHash(hash);
    this.addLine(
      JSON.stringify({ format: 'cairn-match', formatVersion: RECORD_FORMAT, ...header }),
    );
  }

  add(entry: Entry): void {
    this.addLine(entry.kind === 'act' ? actLine(entry) : JSON.stringify(entry));
    if (entry.kind === 'end') this.write(`${JSON.stringify({ sha256: this.hash.hex() })}\n`);
  }

  private addLine(line: string): void {
    this.hash.add(line);
    this.write(`${line}\n`);
  }
}

/** Serializes a move exactly as `JSON.stringify` would, in half the time. Nearly every line of a record is a move. */
function actLine({ atMs, seat, turn, action, chance, fault }: Act): string {
  const more =
    (chance ? `,"chance":[${chance.join()}]` : '') + (fault ? `,"fault":"${fault}"` : '');
  return `{"kind":"act","atMs":${atMs},"seat":${seat},"turn":${turn},"action":${JSON.stringify(action)}${more}}`;
}

/** Reads a record's first line. Throws an `InputError` if this Cairn cannot judge the record. */
export function readHeader<Found = Game>(
  line: string,
  findGame: FindGame<Found>,
): { game: Found; header: Header } {
  const json = parseLine(line, MAX_HEADER_VALUES);
  const format = formatSchema.safeParse(json);
  if (!format.success) throw new InputError('this is not the first line of a Cairn record');
  if (format.data.formatVersion !== RECORD_FORMAT) {
    const version = format.data.formatVersion;
    throw new InputError(`the record has format ${version}; this Cairn reads ${RECORD_FORMAT}`);
  }
  const header = parse(headerSchema, json);
  const game = findGame(header.game, header.gameVersion);
  if (game) return { game, header };
  throw new InputError(
    `this Cairn has no version ${header.gameVersion} of ${quote(header.game)}; for a game of your own, give its module with --game`,
  );
}

/**
 * Replays a record through its game's rules as its lines arrive. It throws a `BreachError` where
 * the record is not whole or not legal; `line` then says where.
 */
export class RecordReader {
  line = 0;
  private opened: { game: Game; match: Match } | undefined;
  private readonly hash: LineHash;

  constructor(
    private readonly findGame: FindGame,
    hash?: Sha256,
  ) {
    this.hash = new LineHash(hash);
  }

  /** The game and the match so far. They are known from the first step on. */
  get current(): { game: Game; match: Match } {
    if (!this.opened) throw new InputError('the file is empty');
    return this.opened;
  }

  *steps(lines: Iterable<string>): Generator<Step, void> {
    let sealed = false;
    const blanks = new BlankLines();
    for (const text of lines) {
      this.line++;
      if (blanks.isBlank(text)) continue;
      if (sealed) throw new BreachError('AFTER_SEAL', 'the record goes on after its SHA-256');
      if (!this.opened) {
        const { game, header } = readHeader(text, this.findGame);
        this.opened = { game, match: new Match(game, header) };
      } else if (this.opened.match.end) {
        this.checkSeal(text);
        sealed = true;
      } else {
        const entry = parse(entrySchema, parseLine(text));
        yield { entry, events: this.opened.match.replay(entry) };
      }
      if (!sealed) this.hash.add(text);
    }
    if (sealed) return;
    const missing = this.current.match.end ? 'SHA-256' : 'result';
    throw new BreachError('CUT_SHORT', `the record ends before its ${missing}`);
  }

  private checkSeal(text: string): void {
    if (parse(sealSchema, parseLine(text)).sha256 === this.hash.hex()) return;
    throw new BreachError('WRONG_SEAL', 'the SHA-256 is not that of the lines before it');
  }
}

function parseLine(line: string, maxValues = MAX_ENTRY_VALUES): unknown {
  checkJsonLimits(line, maxValues);
  return parseJson(line);
}

function parse<Value>(schema: z.ZodType<Value>, json: unknown): Value {
  const parsed = parseQuickly(schema, json);
  if (parsed.success) return parsed.data;
  const reason = json === undefined ? 'the line is not JSON' : firstIssue(parsed.error);
  throw new BreachError('BAD_LINE', reason);
}

import { BreachError, InputError } from './errors';
import { fileNames, writeStep } from './files';
import type { Breach, Findings, TextFile, Transcripts } from './definition-io';
import { BlankLines } from './lines';
import type { Match, Step } from './match';
import type { RecordReader } from './record';
import { counted, quote, listNames } from './text';

/** What a check found, and what it looked at. */
export interface Checked extends Findings {
  /** One line for each match that passed. */
  passed: string[];
}

/** Whether a search for matches skips this file or folder: a hidden one, or what macOS adds to an archive. */
export function isIgnoredName(name: string): boolean {
  return name.startsWith('.') || name === '__MACOSX';
}

/** The order in which files are checked. Numbers count by value, so student2 comes before student10. */
export function compareNames(one: string, other: string): number {
  return one.localeCompare(other, 'en', { numeric: true });
}

/** Checks one match by the output files that another program wrote. `folder` names it, and may be empty. */
export function checkTranscripts(
  check: ReturnType<Transcripts['checker']>,
  folder: string,
  files: TextFile[],
  isPartial: boolean,
): Checked {
  const findings = check(files, isPartial);
  const isClean = findings.breaches.length + findings.unreadable.length === 0;
  const verdict = `${folder && `${folder}: `}no breach in ${counted(files.length, 'output file')}`;
  return { ...findings, passed: isClean ? [verdict] : [] };
}

/**
 * Replays a record through the rules, and compares the game's files beside it with what they should say.
 * It yields each legal step, so that a page can keep them and stay responsive.
 */
export function* checkRecord(
  reader: RecordReader,
  { path, lines }: TextFile,
  filesBeside: ReadonlyMap<string, TextFile>,
): Generator<Step, Checked> {
  const beside = new FilesBeside(filesBeside);
  const expect = beside.expect.bind(beside);
  let hasFiles: boolean | undefined;
  try {
    for (const step of reader.steps(lines)) {
      const { game, match } = reader.current;
      hasFiles ??= fileNames(game, match.names).some((name) => filesBeside.has(name));
      if (hasFiles) writeStep(game, match, step, expect);
      yield step;
    }
    const breaches = beside.finish();
    return {
      breaches,
      unreadable: [],
      passed:
        breaches.length > 0 ? [] : [`${path}: ${describe(reader.current.match, beside.count)}`],
    };
  } catch (error) {
    if (error instanceof InputError) {
      const named = [path, ...[...filesBeside.values()].map((file) => file.path)].some((each) =>
        error.message.startsWith(each),
      );
      return {
        breaches: [],
        unreadable: [
          named ? error.message : `${path}:${Math.max(reader.line, 1)}: ${error.message}`,
        ],
        passed: [],
      };
    }
    if (!(error instanceof BreachError)) throw error;
    return {
      breaches: [{ file: path, line: reader.line, rule: error.rule, message: error.message }],
      unreadable: [],
      passed: [],
    };
  } finally {
    beside.close();
  }
}

function describe({ end, names, game }: Match, files: number): string {
  const { status, winners, turns } = end!;
  const result =
    status === 'won' ? `won by ${listNames(winners.map((seat) => names[seat]!))}` : status;
  const agreeing =
    files > 0 ? `; ${counted(files, 'file beside it agrees', 'files beside it agree')}` : '';
  return `a whole and legal match of ${game.name} (${result}, ${counted(turns, 'turn')})${agreeing}`;
}

function withoutMark(line: string | undefined): string | undefined {
  return line?.startsWith('\ufeff') ? line.slice(1) : line;
}

/** Compares the files beside a record with what they should say, each up to its first difference. A missing file is not a breach. */
class FilesBeside {
  private readonly open = new Map<
    string,
    { lines: Iterator<string>; line: number; differs: boolean }
  >();
  private readonly breaches: Breach[] = [];

  constructor(private readonly present: ReadonlyMap<string, TextFile>) {}

  get count(): number {
    return this.open.size;
  }

  expect(file: string, lines: string): void {
    if (!this.present.has(file)) return;
    for (let from = 0, to; (to = lines.indexOf('\n', from)) >= 0; from = to + 1)
      this.compare(file, lines.slice(from, to));
  }

  finish(): Breach[] {
    for (const file of this.open.keys()) this.compare(file, undefined);
    return this.breaches;
  }

  close(): void {
    for (const { lines } of this.open.values()) lines.return?.();
  }

  private compare(file: string, expected: string | undefined): void {
    let reader = this.open.get(file);
    if (!reader)
      this.open.set(
        file,
        (reader = {
          lines: this.present.get(file)!.lines[Symbol.iterator](),
          line: 0,
          differs: false,
        }),
      );
    if (reader.differs || expected === '') return;

    // Editors add and drop blank lines and trailing spaces, which change nothing that is said.
    const blanks = new BlankLines(this.present.get(file)!.path);
    let found: string | undefined;
    do {
      found = reader.lines.next().value?.trimEnd();
      reader.line++;
    } while (found !== undefined && blanks.isBlank(found));
    // They also add and drop the byte order mark, which older versions of Cairn did not write.
    if (withoutMark(found) === withoutMark(expected)) return;

    reader.differs = true;
    const said = found === undefined ? 'the file ends' : `the file says ${quote(found, 120)}`;
    const due = expected === undefined ? 'no more' : quote(expected, 120);
    const message = `${said}, but the record gives ${due}`;
    this.breaches.push({
      file: this.present.get(file)!.path,
      line: reader.line,
      rule: 'AGREES_WITH_RECORD',
      message,
    });
  }
}

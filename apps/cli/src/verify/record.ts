import {
  BreachError,
  counted,
  InputError,
  quote,
  RECORD_FILE,
  writeStep,
  type Breach,
  type Findings,
} from '@cairn/engine';
import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expandHome, readLines, reading } from '../io/files';
import { RecordFile } from '../io/record-file';

/** What a check found, and what it looked at. */
export interface Checked extends Findings {
  /** One line for each match that passed. */
  passed: string[];
}

/** Replays a record through the rules, and holds the game's files beside it to what they should say. */
export function checkRecord(path: string): Checked {
  const record = new RecordFile(path);
  let beside: FilesBeside | undefined;
  try {
    // Several records under other names may share a folder, whose files are then not theirs.
    beside = new FilesBeside(dirname(path), basename(path) === RECORD_FILE);
    const expect = beside.expect.bind(beside);
    for (const step of record.steps())
      writeStep(record.current.game, record.current.match, step, expect);
    const breaches = beside.finish();
    return {
      breaches,
      unreadable: [],
      passed: breaches.length > 0 ? [] : [describe(record, beside.count)],
    };
  } catch (error) {
    if (error instanceof InputError)
      return { breaches: [], unreadable: [error.message], passed: [] };
    if (!(error instanceof BreachError)) throw error;
    const breach = { file: path, line: record.line, rule: error.rule, message: error.message };
    return { breaches: [breach], unreadable: [], passed: [] };
  } finally {
    beside?.close();
  }
}

function describe({ path, current: { match } }: RecordFile, files: number): string {
  const { status, winners, turns } = match.end!;
  const result =
    status === 'won' ? `won by ${winners.map((seat) => match.names[seat]).join(' and ')}` : status;
  const agreeing =
    files > 0 ? `; ${counted(files, 'file beside it agrees', 'files beside it agree')}` : '';
  return `${path}: a whole and legal match of ${match.rules.name} (${result}, ${counted(turns, 'turn')})${agreeing}`;
}

/** The files in a record's folder, each compared up to its first difference. A missing one is no breach. */
class FilesBeside {
  private readonly present: Set<string>;
  private readonly open = new Map<
    string,
    { lines: Generator<string>; line: number; differs: boolean }
  >();
  private readonly breaches: Breach[] = [];

  constructor(
    private readonly folder: string,
    wanted: boolean,
  ) {
    this.present = new Set(wanted ? reading(folder, () => readdirSync(expandHome(folder))) : []);
  }

  get count(): number {
    return this.open.size;
  }

  expect(file: string, lines: string): void {
    if (!this.present.has(file)) return;
    for (const line of lines.slice(0, -1).split('\n')) this.compare(file, line);
  }

  finish(): Breach[] {
    for (const file of this.open.keys()) this.compare(file, undefined);
    return this.breaches;
  }

  close(): void {
    for (const { lines } of this.open.values()) lines.return(undefined);
  }

  private compare(file: string, expected: string | undefined): void {
    let reader = this.open.get(file);
    if (!reader)
      this.open.set(
        file,
        (reader = { lines: readLines(join(this.folder, file)), line: 0, differs: false }),
      );
    if (reader.differs || expected === '') return;

    // Editors add and drop blank lines and trailing spaces, which change nothing that is said.
    let found: string | undefined;
    do {
      found = reader.lines.next().value?.trimEnd();
      reader.line++;
    } while (found === '');
    if (found === expected) return;

    reader.differs = true;
    const said = found === undefined ? 'the file ends' : `the file says ${quote(found, 120)}`;
    const due = expected === undefined ? 'no more' : quote(expected, 120);
    const message = `${said}, but the record gives ${due}`;
    this.breaches.push({
      file: join(this.folder, file),
      line: reader.line,
      rule: 'AGREES_WITH_RECORD',
      message,
    });
  }
}

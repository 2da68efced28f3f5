import {
  counted,
  InputError,
  RECORD_FILE,
  type Checked,
  type FindGame,
  type Findings,
  type Game,
  type OptionValues,
  type Host,
  type TextFile,
  type Transcripts,
} from '@cairn/engine';
import { basename, dirname, join } from 'node:path';
import { isFolder, readLines } from '@cairn/files';
import { filesOfRecord, findGameWith } from '../io/record-file';
import { listFolder, walk } from './find';
import { checkRecordFile } from './record';

interface Kind {
  transcripts: Transcripts;
  check(files: TextFile[], isPartial: boolean): Findings;
  /** Whether the user gave one of its options, and so wants it even where there is a record. */
  askedFor: boolean;
}

/** Finds the matches among files and folders, and checks each in the way that suits it. */
export class Checker {
  private readonly kinds: Kind[];
  private readonly findGame: FindGame;

  constructor(games: readonly Game[], given: OptionValues, host: Host) {
    this.findGame = findGameWith(given['game'] as string | undefined);
    this.kinds = games.flatMap(({ transcripts }) => {
      if (!transcripts) return [];
      const askedFor = transcripts.parameters.some(
        ({ syntax }) => syntax.split(' ')[0]!.slice(2) in given,
      );
      return [{ transcripts, askedFor, check: transcripts.checker(given, host) }];
    });
  }

  /** The names of the files that can be checked, for messages. */
  get naming(): string {
    return [RECORD_FILE, ...this.kinds.map(({ transcripts }) => transcripts.naming)].join(' or ');
  }

  /** Each folder of files at or below `root` is a match of its own. */
  checkFolder(root: string): Checked[] {
    const found: Checked[] = [];
    try {
      for (const { folder, files } of walk(root)) {
        const hasRecord = files.includes(RECORD_FILE);
        if (hasRecord) found.push(checkRecordFile(join(folder, RECORD_FILE), this.findGame));
        for (const kind of this.kinds.filter(({ askedFor }) => askedFor || !hasRecord)) {
          const paths = kind.transcripts.among(files).map((file) => join(folder, file));
          if (paths.length > 0) found.push(checkTranscripts(kind, folder, paths, false));
        }
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      found.push({ breaches: [], unreadable: [error.message], passed: [] });
    }
    return found;
  }

  /** Output files that are named one by one make a match with the others of their folder. */
  checkPaths(paths: readonly string[]): Checked[] {
    const found: Checked[] = [];
    const loose = new Map<string, Set<string>>();
    for (const path of paths) {
      if (isFolder(path)) {
        const inside = this.checkFolder(path);
        if (inside.length === 0) throw new InputError(`${path}: there is no ${this.naming} in it`);
        found.push(...inside);
      } else if (isRecord(path)) {
        found.push(checkRecordFile(path, this.findGame));
      } else if (this.onlyARecordChecks(path)) {
        found.push(checkRecordFile(join(dirname(path), RECORD_FILE), this.findGame));
      } else {
        loose.set(dirname(path), (loose.get(dirname(path)) ?? new Set<string>()).add(join(path)));
      }
    }
    for (const [folder, [...files]] of loose) {
      const names = files.map((path) => basename(path));
      const kind =
        this.kinds.find(({ transcripts }) => transcripts.among(names).length > 0) ?? this.kinds[0]!;
      const all = kind.transcripts.among(listFolder(folder).files);
      const isPartial = all.some((name) => !names.includes(name));
      found.push(checkTranscripts(kind, folder, files, isPartial));
    }
    return found;
  }

  /** Whether a file is one that a match wrote beside its record, and that cannot be judged by itself. */
  private onlyARecordChecks(path: string): boolean {
    const file = basename(path);
    const standsAlone = this.kinds.some(({ transcripts }) => transcripts.among([file]).length > 0);
    return !standsAlone && filesOfRecord(dirname(path)).has(file);
  }
}

function isRecord(path: string): boolean {
  return /\.jsonl?$/i.test(path);
}

function checkTranscripts(
  { check }: Kind,
  folder: string,
  paths: string[],
  isPartial: boolean,
): Checked {
  const findings = check(
    paths.map((path) => ({ path, lines: readLines(path) })),
    isPartial,
  );
  const clean = findings.breaches.length + findings.unreadable.length === 0;
  return {
    ...findings,
    passed: clean ? [`${folder}: no breach in ${counted(paths.length, 'output file')}`] : [],
  };
}

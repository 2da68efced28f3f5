import {
  checkTranscripts,
  InputError,
  readOptionValues,
  RECORD_FILE,
  type Checked,
  type FindGame,
  type Game,
  type OptionValues,
  type Host,
  type Transcripts,
} from '@cairn/engine';
import { basename, dirname, join } from 'node:path';
import { isFolder, readText } from '@cairn/files';
import { filesOfRecord } from '../io/record-file';
import { warn } from '../io/terminal';
import { listFolder, walk } from './find';
import { checkRecordFile, onDisk } from './record';

const HOST: Host = {
  readText,
  warn,
  ask: () => Promise.reject(new Error('cairn verify asks no questions')),
};

interface Format {
  transcripts: Transcripts;
  check: ReturnType<Transcripts['checker']>;
  /** Whether the user set one of this format's options. Its files are then checked even beside a record. */
  isRequested: boolean;
}

/** Finds the matches among files and folders, and checks each by its record or by its output files. */
export class Checker {
  private readonly formats: Format[];

  constructor(
    games: readonly Game[],
    options: OptionValues,
    private readonly findGame: FindGame,
  ) {
    this.formats = games.flatMap(({ name, files: { transcripts } = {} }) => {
      if (!transcripts) return [];
      const own = Object.entries(options).filter(([key]) =>
        Object.hasOwn(transcripts.options, key),
      );
      const values = readOptionValues(name, transcripts.options, Object.fromEntries(own));
      const check = transcripts.checker(values, HOST);
      return [{ transcripts, isRequested: own.length > 0, check }];
    });
  }

  /** The names of the files that can be checked, for messages. */
  get naming(): string {
    return [RECORD_FILE, ...this.formats.map(({ transcripts }) => transcripts.naming)].join(' or ');
  }

  /** Checks each folder at or below `root` as a separate match. */
  checkFolder(root: string): Checked[] {
    const found: Checked[] = [];
    try {
      for (const { folder, files } of walk(root)) {
        const hasRecord = files.includes(RECORD_FILE);
        if (hasRecord) found.push(checkRecordFile(join(folder, RECORD_FILE), this.findGame));
        for (const format of this.formats.filter(({ isRequested }) => isRequested || !hasRecord)) {
          const paths = format.transcripts.among(files).map((file) => join(folder, file));
          if (paths.length > 0)
            found.push(checkTranscripts(format.check, folder, paths.map(onDisk), false));
        }
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      found.push({ breaches: [], unreadable: [error.message], passed: [] });
    }
    return found;
  }

  /** Checks files and folders. Output files from the same folder are checked together as one match. */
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
      } else if (this.needsRecord(path)) {
        found.push(checkRecordFile(join(dirname(path), RECORD_FILE), this.findGame));
      } else {
        loose.set(dirname(path), (loose.get(dirname(path)) ?? new Set<string>()).add(join(path)));
      }
    }
    for (const [folder, [...files]] of loose) {
      const names = files.map((path) => basename(path));
      const format =
        this.formats.find(({ transcripts }) => transcripts.among(names).length > 0) ??
        this.formats[0]!;
      const all = format.transcripts.among(listFolder(folder).files);
      const isPartial = all.some((name) => !names.includes(name));
      found.push(checkTranscripts(format.check, folder, files.map(onDisk), isPartial));
    }
    return found;
  }

  /** Whether a file was written beside a record, and can only be checked against that record. */
  private needsRecord(path: string): boolean {
    const file = basename(path);
    const standsAlone = this.formats.some(
      ({ transcripts }) => transcripts.among([file]).length > 0,
    );
    return !standsAlone && filesOfRecord(dirname(path)).has(file);
  }
}

function isRecord(path: string): boolean {
  return /\.jsonl?$/i.test(path);
}

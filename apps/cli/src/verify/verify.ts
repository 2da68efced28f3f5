import {
  counted,
  InputError,
  type Breach,
  type Game,
  type OptionValues,
  type Checked,
} from '@cairn/engine';
import { table } from '@cairn/terminal';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { EXIT } from '../exit';
import { csvRows } from '../io/csv';
import { causeOf, expandHome, isFolder } from '@cairn/files';
import { say, sayJson, warn } from '../io/terminal';
import { findGameWith } from '../io/record-file';
import { Checker } from './checker';
import { listFolder, walk } from './find';

const VERDICTS = ['pass', 'fail', 'unreadable', 'missing'] as const;
/** A spreadsheet's cell holds only about 32,000 characters. */
const MAX_BREACHES_IN_CELL = 20;

type Options = OptionValues & { each?: boolean; csv?: string; json?: boolean };

interface Submission extends Checked {
  name: string;
  path: string;
  verdict: (typeof VERDICTS)[number];
}

/** `cairn verify PATH...`. */
export async function verify(
  games: readonly Game[],
  paths: string[],
  options: Options,
): Promise<void> {
  if (paths.length === 0)
    throw new InputError('verify needs the path of a record, output files or a folder');
  const checker = new Checker(
    games,
    options,
    await findGameWith(options['game'] as string | undefined),
  );
  const submissions = options.each
    ? paths.flatMap((path) => checkSubmissions(checker, path, paths.length > 1))
    : [toSubmission(paths.join(' '), paths[0]!, checker.checkPaths(paths))];
  if (options.csv !== undefined) writeCsv(options.csv, submissions);
  if (submissions.some(({ verdict }) => verdict !== 'pass')) process.exitCode = EXIT.failure;
  await (options.each
    ? reportSubmissions(submissions, checker, options)
    : reportOne(submissions[0]!, options));
}

function checkSubmissions(checker: Checker, path: string, nameInFull: boolean): Submission[] {
  if (!isFolder(path))
    throw new InputError(`${path}: --each takes a folder with a subfolder for each submission`);
  const { files, folders } = listFolder(path);
  for (const archive of files.filter((file) => /\.(zip|7z|rar|tar|t?gz)$/i.test(file))) {
    warn(`${join(path, archive)}: skipped; unpack it into a subfolder to have it checked`);
  }
  if (folders.length === 0)
    throw new InputError(`${path}: it has no subfolders, so --each finds no submission`);
  return folders.map((name) =>
    toSubmission(
      nameInFull ? join(path, name) : name,
      join(path, name),
      checker.checkFolder(join(path, name)),
    ),
  );
}

function toSubmission(name: string, path: string, matches: Checked[]): Submission {
  const breaches = matches.flatMap((match) => match.breaches);
  const unreadable = matches.flatMap((match) => match.unreadable);
  const passed = matches.flatMap((match) => match.passed);
  const found = { name, path, breaches, unreadable, passed };
  if (breaches.length > 0) return { ...found, verdict: 'fail' };
  if (unreadable.length > 0) return { ...found, verdict: 'unreadable' };
  return { ...found, verdict: matches.length > 0 ? 'pass' : 'missing' };
}

function describe({ file, line, rule, message }: Breach): string {
  return `${file}:${line}: ${rule}: ${message}`;
}

async function reportOne(
  { verdict, breaches, unreadable, passed }: Submission,
  { json }: Options,
): Promise<void> {
  if (unreadable.length > 0) process.exitCode = EXIT.badInput;
  unreadable.forEach((message) => warn(message));
  if (json) return sayJson({ verdict, breaches, unreadable });
  const lines = [...passed.map((line) => `pass: ${line}`), ...breaches.map(describe)];
  if (breaches.length > 0) lines.push(`fail: ${counted(breaches.length, 'breach', 'breaches')}`);
  if (lines.length > 0) await say(lines.join('\n'));
}

function reportSubmissions(
  submissions: Submission[],
  checker: Checker,
  { json }: Options,
): Promise<void> {
  if (json) {
    const fields = submissions.map(({ name, verdict, breaches, unreadable }) => ({
      name,
      verdict,
      breaches,
      unreadable,
    }));
    return sayJson({ submissions: fields });
  }
  const rows = submissions.map(({ name, path, verdict, breaches, unreadable }) => {
    const first = breaches[0] ? describe(breaches[0]) : unreadable[0];
    return [
      name,
      verdict,
      breaches.length,
      first ?? (verdict === 'missing' ? whyMissing(checker, path) : ''),
    ];
  });
  const totals = VERDICTS.map(
    (verdict) => `${submissions.filter((one) => one.verdict === verdict).length} ${verdict}`,
  );
  return say(
    `${table([['SUBMISSION', 'VERDICT', 'BREACHES', 'FIRST FINDING'], ...rows])}\n\n${totals.join(', ')}`,
  );
}

/** Says what is missing. It also lists some text files, since one may be a misnamed output file. */
function whyMissing(checker: Checker, path: string): string {
  const texts = [...walk(path)].flatMap(({ files }) =>
    files.filter((file) => /\.(txt|log)$/i.test(file)),
  );
  return `no ${checker.naming}${texts.length > 0 ? `; there is ${texts.slice(0, 3).join(', ')}` : ''}`;
}

function writeCsv(path: string, submissions: Submission[]): void {
  const rows = submissions.map(({ name, verdict, breaches, unreadable }) => {
    const findings = [...unreadable, ...breaches.map(describe)].slice(0, MAX_BREACHES_IN_CELL);
    return [name, verdict, breaches.length, findings.join('; ')];
  });
  const csv = csvRows([['name', 'verdict', 'breaches', 'findings'], ...rows], { areFirst: true });
  try {
    writeFileSync(expandHome(path), csv);
  } catch (cause) {
    throw new Error(`cannot write ${path}: ${causeOf(cause)}`, { cause });
  }
}

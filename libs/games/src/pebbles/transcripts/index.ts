import {
  InputError,
  type Breach,
  type Findings,
  type TextFile,
  type Transcripts,
} from '@cairn/engine';
import { readBag, readBags } from '../bag-file';
import { isWinning, tally } from '../bags';
import { ExactWording } from './exact';
import { PlayerAudit, type Complain, type KnownBags } from './player';
import { playerIn, readStatements } from './statements';

const MAX_BREACHES_PER_FILE = 100;
/** If a file's moves add up to a hand of this size and it has shown no hand yet, reading stops. */
const MAX_UNSHOWN_HAND = 1000;
const USUAL_NAME = /^player[ _#-]*\d+[ _-]*output(\.txt|\.log)*$/i;
const OTHER_NAME =
  /^((out(put)?|log)[ _-]*)?player[ _#-]*\d+([ _-]*(out|log))?(\.txt|\.log|\.out)+$/i;

type Options = { bags?: string[]; strict?: boolean };

interface Audited {
  path: string;
  audit: PlayerAudit;
}

/** Checks `playerN_output.txt` files that any program wrote. */
export const transcripts: Transcripts = {
  naming: 'playerN_output.txt',
  among(fileNames) {
    // Beside files with the exercise's own names, a `player1.txt` is something else.
    const exact = fileNames.filter((name) => USUAL_NAME.test(name));
    return exact.length > 0 ? exact : fileNames.filter((name) => OTHER_NAME.test(name));
  },
  options: {
    bags: {
      type: 'files',
      count: 3,
      description: 'the files of X, Y and Z: check that the pebbles drawn existed',
    },
    strict: { type: 'boolean', description: 'accept only the exact wording that Cairn writes' },
  },

  checker(options, host) {
    const { bags: paths, strict = false } = options as Options;
    const contents = paths && readBags(paths, (path) => readBag(path, host));
    const bags = contents && { each: contents.map(tally), pooled: tally(contents.flat()) };
    return (files, isPartial = false) => checkMatch(files, isPartial, strict, bags);
  },
};

function checkMatch(
  files: TextFile[],
  isPartial: boolean,
  strict: boolean,
  bags?: KnownBags,
): Findings {
  const findings: Findings = { breaches: [], unreadable: [] };
  const players: Audited[] = [];
  for (const file of files) {
    try {
      const { audit, breaches } = checkFile(file, strict, bags);
      players.push({ path: file.path, audit });
      findings.breaches.push(...breaches);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      findings.unreadable.push(error.message);
    }
  }
  findings.breaches.push(...secondWinners(players), ...(bags ? sharedPebbles(players, bags) : []));
  if (isPartial) return findings;
  findings.breaches.push(...missingPlayers(files));
  // After any other fault, the final hands say little about who won.
  if (findings.breaches.length + findings.unreadable.length === 0)
    findings.breaches.push(...missingWinner(players));
  return findings;
}

function checkFile(
  { path, lines }: TextFile,
  strict: boolean,
  bags?: KnownBags,
): { audit: PlayerAudit; breaches: Breach[] } {
  const breaches: Breach[] = [];
  const complain: Complain = (line, rule, message) => {
    if (breaches.length <= MAX_BREACHES_PER_FILE)
      breaches.push({ file: path, line, rule, message });
  };
  const audit = new PlayerAudit(complain, bags);
  const name = `player${playerOf(path) ?? 1}`;
  const checks = strict ? [audit, new ExactWording(complain, name)] : [audit];

  for (const statement of readStatements({ path, lines })) {
    for (const check of checks) check.read(statement);
    if (audit.moves > 0 && audit.handsShown > 0 && breaches.length >= MAX_BREACHES_PER_FILE) {
      complain(statement.line, 'TOO_MANY', 'the rest of this file was not checked');
      return { audit, breaches };
    }
    if (audit.handsShown === 0 && audit.hand.length > MAX_UNSHOWN_HAND) break;
  }
  if (audit.moves === 0) {
    const example = "'player1 has drawn a 9 from bag Y'";
    throw new InputError(`${path}: no move was recognised; a move reads like ${example}`);
  }
  if (audit.handsShown === 0) {
    throw new InputError(
      `${path}: no hand was recognised; a hand reads like 'player1 hand is 9, 10, 5'`,
    );
  }
  for (const check of checks) check.finish();
  return { audit, breaches: breaches.sort((one, other) => one.line - other.line) };
}

function playerOf(path: string): number | undefined {
  return playerIn(path.split(/[\\/]/).at(-1)!);
}

/** Players are numbered from 0 or from 1, with no gaps. */
function missingPlayers(files: TextFile[]): Breach[] {
  const numbered = files
    .map(({ path }) => ({ path, number: playerOf(path) ?? 0 }))
    .sort((one, other) => one.number - other.number);
  return numbered.flatMap(({ path, number }, at) => {
    const due = (numbered[at - 1]?.number ?? 0) + 1;
    const message = `this is the file of player ${number}, but there is none for player ${due}`;
    return number > due ? [{ file: path, line: 1, rule: 'MISSING_PLAYER', message }] : [];
  });
}

/** A match ends with a winner, unless a file says that it was stopped, or won by a player whose file is not here. */
function missingWinner(players: Audited[]): Breach[] {
  const present = new Set(players.map(({ audit }) => audit.player));
  const isExplained = ({ audit }: Audited): boolean =>
    isWinning(audit.hand) ||
    audit.saysStopped ||
    (audit.otherWinner !== undefined && !present.has(audit.otherWinner));
  const [first] = players;
  if (!first || players.some(isExplained)) return [];
  const message =
    'no player ends with ten pebbles that weigh 100, and no file says that the game was stopped';
  return [{ file: first.path, line: first.audit.lastLine, rule: 'NO_WINNER', message }];
}

/** Finds players who win after another has won. Several first hands may weigh 100, so only a claim to win or a draw that makes 100 counts. */
function secondWinners(players: Audited[]): Breach[] {
  const [first, ...others] = players.filter(
    ({ audit }) => isWinning(audit.hand) && (audit.winLine !== undefined || audit.discards > 0),
  );
  return others.map(({ path, audit }) => ({
    file: path,
    line: audit.winLine ?? audit.lastLine,
    rule: 'ONE_WINNER',
    message: `this player wins, and so does the one in ${first?.path}`,
  }));
}

/** The final hands are held at the same time, so together they cannot have more pebbles of a weight than the bags had. */
function sharedPebbles(players: Audited[], { pooled }: KnownBags): Breach[] {
  const held = new Map<number, number>();
  return players.flatMap(({ path, audit }) =>
    Object.entries(tally(audit.hand)).flatMap(([key, own]) => {
      const weight = Number(key);
      const [total, exist] = [(held.get(weight) ?? 0) + own, pooled[weight] ?? 0];
      held.set(weight, total);
      // If one hand alone has too many, that was already reported at the line that drew the pebble.
      if (total <= exist || own > exist) return [];
      const message = `the final hands hold ${total} of weight ${weight}, but the bags began with ${exist}`;
      return [{ file: path, line: audit.lastLine, rule: 'PEBBLE_EXISTS', message }];
    }),
  );
}

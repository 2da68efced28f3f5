import {
  isMissingModule,
  parseStrategy,
  Simulation,
  Tournament,
  type SimulationResult,
  type Standing,
} from '@cairn/arena';
import {
  counted,
  grouped,
  InputError,
  quote,
  readName,
  type Game,
  type OptionValues,
} from '@cairn/engine';
import { table } from '@cairn/terminal';
import { listFaults } from '../bots/warnings';
import { warn } from '../io/terminal';
import { planSeries, runSeries } from './run';

const MAX_ENTRANTS = 64;
const LONGEST_BAR = 40;

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const between = ([low, high]: number[], show: (value: number) => string): string =>
  `${show(low!)} to ${show(high!)}`;
const faultCells = ({ faults }: Pick<Standing, 'faults'>): unknown[] => [
  faults?.timeout,
  faults?.crash,
  faults?.illegal,
];
const FAULT_COLUMNS = ['timeouts', 'crashes', 'illegal moves'];

/** `cairn simulate GAME`. */
export async function simulate(game: Game, values: OptionValues): Promise<void> {
  const planned = await planSeries(game, values);
  const { series } = planned;
  await runSeries(planned, new Simulation(series), {
    kind: 'simulation',
    names: series.plan.names,
    csv: ({ players }) => [
      ['name', 'strategy', 'wins', 'rate', 'low', 'high', ...FAULT_COLUMNS],
      ...players.map((player) => [
        player.name,
        player.strategy,
        player.wins,
        player.rate,
        ...player.interval,
        ...faultCells(player),
      ]),
    ],
    text: (result) => `${playersTable(result)}\n\n${lengthsChart(result)}`,
  });
}

function playersTable({ players, statuses }: SimulationResult): string {
  const rows = players.map(({ name, strategy, wins, rate, interval, faults }) => [
    name,
    strategy,
    grouped(wins),
    percent(rate),
    between(interval, percent),
    listFaults(faults),
  ]);
  const unwon = Object.entries(statuses).flatMap(([status, games]) =>
    status === 'won' ? [] : `${grouped(games)} ${status}`,
  );
  const shown = table([
    [
      'PLAYER',
      'STRATEGY',
      'WINS',
      'RATE',
      '95% INTERVAL',
      rows.some((row) => row[5]) ? 'FAULTS' : '',
    ],
    ...rows,
  ]);
  return unwon.length > 0 ? `${shown}\n\nMatches with no winner: ${unwon.join(', ')}` : shown;
}

function lengthsChart({ lengths: { min, median, max, histogram } }: SimulationResult): string {
  if (min === max) return `Every match had ${counted(max, 'turn')}.`;
  const most = Math.max(...histogram.map(({ games }) => games));
  const rows = histogram.map(({ from, to, games }) => [
    from === to ? grouped(from) : between([from, to], grouped),
    grouped(games),
    '#'.repeat(Math.ceil((LONGEST_BAR * games) / most)),
  ]);
  return `${table([['TURNS', 'MATCHES', ''], ...rows])}\nThe median is ${counted(median, 'turn')}.`;
}

/** `cairn tournament GAME`. */
export async function tournament(game: Game, values: OptionValues): Promise<void> {
  const { names, strategies } = readEntrants(
    game,
    (values['entrant'] as string[] | undefined) ?? [],
  );
  const planned = await planSeries(game, values, strategies);
  const { series } = planned;
  if (series.plan.names.length < 2)
    throw new InputError('a tournament needs matches of at least 2 players');
  const seats = series.plan.names.length;
  if (seats < names.length)
    warn(
      `each match seats ${seats} of the ${names.length} entrants, who take turns to sit out; see --players in --help`,
    );
  if (series.games % names.length > 0)
    warn(
      `a deal is played ${names.length} times, once for each seating, so a multiple of ${names.length} is fairer than ${grouped(series.games)} games`,
    );
  await runSeries(planned, new Tournament(series, names), {
    kind: 'tournament',
    names,
    csv: ({ standings }) => [
      [
        'rank',
        'entrant',
        'strategy',
        'games',
        'wins',
        'draws',
        'rating',
        'low',
        'high',
        ...FAULT_COLUMNS,
        'forfeits',
      ],
      ...standings.map((each, at) => [
        at + 1,
        each.entrant,
        each.strategy,
        each.games,
        each.wins,
        each.draws,
        each.rating,
        ...each.interval,
        ...faultCells(each),
        each.forfeits,
      ]),
    ],
    text: ({ standings }) => standingsTable(standings),
  });
}

function standingsTable(standings: Standing[]): string {
  const tenths = (value: number): string => value.toFixed(1);
  const rows = standings.map(
    (
      { entrant, rating, interval, games, wins, draws, winRate, winInterval, faults, forfeits },
      at,
    ) => [
      at + 1,
      entrant,
      tenths(rating),
      between(interval, tenths),
      ...[games, wins, draws].map(grouped),
      `${percent(winRate)} (${between(winInterval, percent)})`,
      listFaults(faults) +
        (forfeits > 0 ? `; forfeited ${counted(forfeits, 'match', 'matches')}` : ''),
    ],
  );
  return table([
    [
      '#',
      'ENTRANT',
      'RATING',
      '95% INTERVAL',
      'GAMES',
      'WINS',
      'DRAWS',
      'WIN RATE',
      rows.some((row) => row[8]) ? 'FAULTS' : '',
    ],
    ...rows,
  ]);
}

/**
 * Each is `[NAME=]STRATEGY`. Entrants with no name and the same strategy are numbered.
 * A bot whose file is missing stays in the tournament, provided that two others can play.
 */
function readEntrants(game: Game, typed: string[]): { names: string[]; strategies: string[] } {
  if (typed.length < 2 || typed.length > MAX_ENTRANTS)
    throw new InputError(
      `a tournament takes --entrant [NAME=]STRATEGY from 2 to ${MAX_ENTRANTS} times, not ${typed.length}`,
    );
  const names: string[] = [];
  const strategies = typed.map((text) => {
    const [, name, rest = text] = /^(?!exec:|\.{0,2}\/)([^=]*)=(.*)$/s.exec(text) ?? [];
    const strategy = parseStrategy(game, rest, '--entrant');
    let unique = name === undefined ? strategy : readName(name, "an entrant's name");
    if (name !== undefined && names.includes(unique))
      throw new InputError(`--entrant: two are named ${quote(unique)}`);
    for (let copy = 2; names.includes(unique); copy++) unique = `${strategy} ${copy}`;
    names.push(unique);
    return strategy;
  });
  const missing = strategies.filter(isMissingModule);
  if (strategies.length - missing.length < 2)
    throw new InputError(`--entrant: ${missing[0]}: no such file`);
  for (const path of missing)
    warn(`--entrant: ${path}: no such file, so this entrant forfeits its matches`);
  return { names, strategies };
}

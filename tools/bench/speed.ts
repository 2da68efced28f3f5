import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { driveScript } from './bare-script';
import { playInProcess } from './in-process';
import { measureLoad, MEASURE_MS, WARM_UP_MS, type LoadResult } from './load';
import { measureRemote, REMOTE_GAMES } from './remote';
import { median, onServices, type Figure } from './measure';

type Rate = Pick<LoadResult, 'turnsPerSecond'> & Partial<Pick<LoadResult, 'p50Ms' | 'p99Ms'>>;
type Trial = [what: string, run: () => Promise<Rate>];

/** With the peers, the trials alternate for this many rounds, so that a slow minute on the host affects all of them equally. */
const ROUNDS_WITH_PEERS = 3;

const OURS = {
  remoteOne: ['Cairn, remote seats, 1 match', () => measureRemote(REMOTE_GAMES.pebbles, 1)],
  remoteFifty: ['Cairn, remote seats, 50 matches', () => measureRemote(REMOTE_GAMES.pebbles, 50)],
  remoteConnectFour: [
    'Cairn, remote Connect Four, 50 matches',
    () => measureRemote(REMOTE_GAMES.connectFour, 50),
  ],
  oneMatch: ['Cairn, built-in players, 1 match', () => measureLoad({ matches: 1 })],
  oneMatchDurable: [
    'Cairn, built-in players, 1 match, appendfsync always',
    () => measureLoad({ matches: 1, fsync: 'always' }),
  ],
  fiftyMatches: ['Cairn, built-in players, 50 matches', () => measureLoad({ matches: 50 })],
  fiftyMatchesDurable: [
    'Cairn, built-in players, 50 matches, appendfsync always',
    () => measureLoad({ matches: 50, fsync: 'always' }),
  ],
  ceiling: [
    'The bare Lua step, 50 matches',
    () =>
      onServices(async (redis) => ({ turnsPerSecond: await driveScript(redis, MEASURE_MS) }), {
        roles: [],
        fsync: 'everysec',
      }),
  ],
  inProcess: [
    'Cairn in-process',
    async () => ({ turnsPerSecond: median([1, 2, 3].map(() => playInProcess())) }),
  ],
} satisfies Record<string, Trial>;

const PEERS = {
  boardgameioOne: ['boardgame.io, 1 match', () => runPeer('boardgameio', 1)],
  colyseusOne: ['Colyseus, 1 match', () => runPeer('colyseus', 1)],
  boardgameioFifty: ['boardgame.io, 50 matches', () => runPeer('boardgameio', 50)],
  colyseusFifty: ['Colyseus, 50 matches', () => runPeer('colyseus', 50)],
  boardgameioConnectFour: [
    'boardgame.io, Connect Four, 50 matches',
    () => runPeer('boardgameio-connect-four', 50),
  ],
  reducer: ["boardgame.io's reducer in-process", () => runPeer('reducer', 1)],
} satisfies Record<string, Trial>;

const RATIOS: [
  ours: keyof typeof OURS,
  theirs: keyof typeof OURS | keyof typeof PEERS,
  atLeast?: number,
][] = [
  ['remoteFifty', 'boardgameioFifty', 3],
  ['remoteFifty', 'colyseusFifty', 0.3],
  ['remoteOne', 'boardgameioOne', 1],
  ['remoteConnectFour', 'boardgameioConnectFour', 2],
  ['fiftyMatches', 'ceiling'],
  ['fiftyMatches', 'boardgameioFifty', 12],
  ['fiftyMatches', 'colyseusFifty', 2],
  ['fiftyMatchesDurable', 'colyseusFifty', 1.5],
  ['oneMatch', 'boardgameioOne', 5],
  ['oneMatch', 'colyseusOne'],
  ['inProcess', 'reducer', 200],
];

async function runPeer(peer: string, matches: number): Promise<Rate> {
  const args = ['run.mjs', peer, matches, WARM_UP_MS, MEASURE_MS].map(String);
  const { stdout } = await promisify(execFile)(process.env['CAIRN_PEERS_NODE']!, args, {
    cwd: join(__dirname, '../tools/peers'),
  });
  const { movesPerSecond, ...latencies } = JSON.parse(stdout);
  return { turnsPerSecond: movesPerSecond, ...latencies };
}

/** The Pebble Game's turns a second, alone or compared with boardgame.io and Colyseus. */
export async function speed(withPeers = false): Promise<Figure[]> {
  const trials: Record<string, Trial> = { ...OURS, ...(withPeers && PEERS) };
  const runs = new Map(Object.keys(trials).map((key) => [key, [] as Rate[]]));
  for (let round = 1; round <= (withPeers ? ROUNDS_WITH_PEERS : 1); round++) {
    if (withPeers) console.error(`Round ${round} of ${ROUNDS_WITH_PEERS}`);
    for (const [key, [, run]] of Object.entries(trials)) runs.get(key)!.push(await run());
  }

  const medianOf = (key: string, field: keyof Rate): number =>
    median(runs.get(key)!.map((rate) => rate[field]!));
  const rates = Object.entries(trials).flatMap(([key, [what]]): Figure[] => [
    { key, what, value: medianOf(key, 'turnsPerSecond'), unit: 'turns/s' },
    ...(runs.get(key)![0]!.p50Ms === undefined ? [] : (['50', '99'] as const)).map((share) => ({
      key: `${key}P${share}Ms`,
      what: `  a turn's latency, ${share}th percentile`,
      value: medianOf(key, `p${share}Ms`),
      unit: 'ms',
    })),
  ]);
  const ratios = RATIOS.filter(([, theirs]) => theirs in trials).map(([ours, theirs, atLeast]) => ({
    key: `${ours}/${theirs}`,
    what: `${trials[ours]![0]}, against: ${trials[theirs]![0]}`,
    value: medianOf(ours, 'turnsPerSecond') / medianOf(theirs, 'turnsPerSecond'),
    unit: 'times',
    atLeast,
  }));
  return [...rates, ...ratios];
}

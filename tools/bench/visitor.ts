import { defaultRoles } from '@cairn/launcher';
import { GatewayClient } from '@cairn/client';
import { pause } from '@cairn/service';
import { readSummary } from '@cairn/store';
import { once } from 'node:events';
import { WebSocket } from 'ws';
import { attackInThread, attacks } from './attacks';
import { onServices, peakMegabytes, type Figure } from './measure';

const STUDENTS = 300;
const PAUSE_BETWEEN_ROUNDS_MS = 1000;
const LEAST_ROUNDS = 5;
const FINISH_WITHIN_MS = 600_000;

/** A class of 300 plays round after round while a visitor tries one way to overload the server. */
export const visitorFigures = Object.fromEntries(
  Object.keys(attacks).map((name) => [`visitor-${name.toLowerCase()}`, () => measure(name)]),
);

async function measure(name: string): Promise<Figure[]> {
  const { what } = attacks[name]!;
  const { worstS, picks, uncounted, admitted, unfinished, seconds, megabytes } =
    await classDuring(name);
  if (admitted === 0 && name !== 'Requests') throw new Error(`Of ${what}, none was admitted.`);
  const figures: Figure[] = [
    { key: 'WorstSeconds', what: `${what}: slowest pick`, value: worstS, unit: 's', atMost: 1 },
    {
      key: 'Uncounted',
      what: `  not counted, of ${picks} picks`,
      value: uncounted,
      unit: 'picks',
      atMost: 0,
    },
    {
      key: 'Unfinished',
      what: `  not finished, of ${admitted} admitted`,
      value: unfinished,
      unit: 'matches',
      atMost: 0,
    },
    { key: 'Seconds', what: '  until the last had finished', value: seconds, unit: 's' },
    {
      key: 'Megabytes',
      what: '  peak memory of the largest service',
      value: megabytes,
      unit: 'MB',
    },
  ];
  return figures.map((figure) => ({ ...figure, key: `visitor${name}${figure.key}` }));
}

type Result = Record<
  'worstS' | 'picks' | 'uncounted' | 'admitted' | 'unfinished' | 'seconds' | 'megabytes',
  number
>;

function classDuring(name: string): Promise<Result> {
  return onServices(
    async (redis, services) => {
      await redis.config('SET', 'maxmemory', '1gb');
      const client = new GatewayClient(`http://127.0.0.1:${(await services.at(-1)!.started).port}`);
      const classroom = await openClass(client);
      const startedAtMs = performance.now();

      let matchIds: string[] = [];
      let statuses: (string | undefined)[] = [];
      async function visit(): Promise<void> {
        matchIds = await attackInThread({ name, url: client.url, classCode: classroom.code });
        do {
          await pause(250);
          const summaries = await Promise.all(matchIds.map((id) => readSummary(redis, id)));
          statuses = summaries.map((summary) => summary?.status);
        } while (
          statuses.includes('running') &&
          performance.now() - startedAtMs < FINISH_WITHIN_MS
        );
      }
      let isOver = false;
      const waitsMs: number[] = [];
      let counted = 0;
      async function teach(): Promise<void> {
        for (let round = 0; !isOver || round < LEAST_ROUNDS; round++) {
          const played = await classroom.playRound(round);
          waitsMs.push(...played.waitsMs);
          counted += played.counted;
          await pause(PAUSE_BETWEEN_ROUNDS_MS);
        }
      }
      await Promise.all([visit().finally(() => (isOver = true)), teach()]).finally(classroom.close);
      return {
        worstS: waitsMs.reduce((worst, waitMs) => Math.max(worst, waitMs)) / 1000,
        picks: waitsMs.length,
        uncounted: waitsMs.length - counted,
        admitted: matchIds.length,
        unfinished: statuses.filter((status) => ['running', 'failed', undefined].includes(status))
          .length,
        seconds: (performance.now() - startedAtMs) / 1000,
        megabytes: Math.max(...(await Promise.all(services.map(peakMegabytes)))),
      };
    },
    { roles: [...defaultRoles(2), 'gateway'], fsync: 'always' },
  );
}

interface OpenClass {
  code: string;
  /** Opens a round, has all students pick in the same instant, and closes it. */
  playRound(round: number): Promise<{ waitsMs: number[]; counted: number }>;
  close(): void;
}

async function openClass(client: GatewayClient): Promise<OpenClass> {
  const { matchId, key, code } = await client.call('createClass', {
    game: 'two-thirds',
    options: { rounds: 1000, deadline: 0 },
  });
  const host = client.as(key);
  const students = await Promise.all(
    Array.from({ length: STUDENTS }, async (_, student) => {
      const { ticket } = await client.call('joinClass', { code, name: `student ${student}` });
      const socket = new WebSocket(`${client.url.replace('http', 'ws')}/api/socket`);
      await once(socket, 'open');
      socket.send(JSON.stringify({ type: 'watch', matchId, secret: ticket }));
      return socket;
    }),
  );

  return {
    code,
    async playRound(round) {
      await host.call('steerRound', { matchId, kind: 'open' });
      // There are only three different picks, because every view holds the counts of all the rounds so far.
      const waitsMs = await Promise.all(students.map((each, at) => pick(each, round, at % 3)));
      const { view } = await host.call('view', { matchId });
      await host.call('steerRound', { matchId, kind: 'close' });
      return { waitsMs, counted: Number(view['picked']) };
    },
    close: () => students.forEach((student) => student.close()),
  };
}

/** Resolves to how long a pick took to be answered. Updates are not parsed, because real students do that on their own phones. */
function pick(student: WebSocket, turn: number, number: number): Promise<number> {
  const sentAtMs = performance.now();
  student.send(JSON.stringify({ type: 'move', turn, action: { pick: number } }));
  return new Promise((resolve) =>
    student.on('message', function hear(frame: Buffer) {
      if (!/^{"type":"(moved|refused)"/.test(frame.toString('latin1', 0, 20))) return;
      student.off('message', hear);
      resolve(performance.now() - sentAtMs);
    }),
  );
}

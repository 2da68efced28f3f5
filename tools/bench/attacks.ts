import { GatewayClient } from '@cairn/client';
import { GatewayError, type RequestOf } from '@cairn/protocol';
import { pause } from '@cairn/service';
import { once } from 'node:events';
import { parentPort, Worker, workerData } from 'node:worker_threads';

/** One visitor's attempt to overload a server during a class. Resolves to the ids of the matches that were admitted. */
type Attack = (client: GatewayClient, classCode: string) => Promise<string[]>;

const AT_ONCE = 50;

/** Sends a request `times` times, 50 at once, and returns the answers that were not refusals. */
async function repeated<Answer>(
  times: number,
  send: (at: number) => Promise<Answer>,
): Promise<Answer[]> {
  const answers: Answer[] = [];
  let sent = 0;
  async function sendInTurn(): Promise<void> {
    while (sent < times)
      await send(sent++).then(
        (answer) => answers.push(answer),
        (error: unknown) => error instanceof GatewayError || Promise.reject(error),
      );
  }
  await Promise.all(Array.from({ length: AT_ONCE }, sendInTurn));
  return answers;
}

async function createAndWatch(
  client: GatewayClient,
  request: RequestOf<'createMatch'>,
): Promise<{ matchId: string; key: string }> {
  const created = await client.call('createMatch', request);
  // A gateway may be too busy to show a large match, but the match itself keeps running.
  await client.call('view', { matchId: created.matchId }).catch(() => undefined);
  return created;
}

export const attacks: Record<string, { what: string; run: Attack }> = {
  Seats: {
    what: '50 matches of 1,000 bots',
    async run(client) {
      const request = { game: 'two-thirds', options: { players: 1000 } };
      const created = await repeated(50, () => createAndWatch(client, request));
      return created.map(({ matchId }) => matchId);
    },
  },

  Bags: {
    what: '3 matches with bags of 2,000,000',
    async run(client) {
      const weights = Array.from({ length: 2_000_000 }, (_, at) => 1 + (at % 9));
      weights[0] = 50;
      const request = {
        game: 'pebbles',
        options: { players: 4, bags: ['bag', 'bag', 'bag'], maxTurns: 20_000 },
        files: { bag: weights.join() },
      };
      const created = await repeated(3, () => createAndWatch(client, request));
      return created.map(({ matchId }) => matchId);
    },
  },

  Memory: {
    what: '30 matches of 250,000 monsters',
    async run(client) {
      const request = { game: 'monsters', options: { monsters: 250_000, stay: 3_600_000 } };
      const created = await repeated(30, () => createAndWatch(client, request));
      // With stays of an hour these would outlast the benchmark, so their owner stops them.
      await pause(5000);
      for (const { matchId, key } of created) await client.as(key).call('stop', { matchId });
      return created.map(({ matchId }) => matchId);
    },
  },

  Requests: {
    what: 'made-up tokens, taken names and empty classes',
    async run(client, code) {
      await repeated(21_000, (at) => client.as(`ticket_${at}`).call('ticket', {}));
      await repeated(3100, () => client.call('joinClass', { code, name: 'student 0' }));
      // Each ticket may open 300 classes a minute.
      for (const name of ['visitor 1', 'visitor 2']) {
        const visitor = client.as((await client.call('createTicket', { name })).ticket);
        await repeated(260, () => visitor.call('createClass', { game: 'two-thirds' }));
      }
      // These throw, and so fail the benchmark, if the visitor has locked anybody out.
      await client.call('joinClass', { code, name: 'latecomer' });
      await client.call('createClass', { game: 'two-thirds' });
      return [];
    },
  },
};

interface AttackRequest {
  name: string;
  url: string;
  classCode: string;
}

/** Runs an attack on a thread of its own, so that sending it does not delay the students who are being timed. */
export async function attackInThread(request: AttackRequest): Promise<string[]> {
  const thread = new Worker(__filename, { workerData: request });
  const [matchIds] = await once(thread, 'message').finally(() => thread.terminate());
  return matchIds;
}

/** The entry point of the thread that `attackInThread` starts. */
export async function runAttackThread(): Promise<void> {
  const { name, url, classCode } = workerData as AttackRequest;
  parentPort!.postMessage(await attacks[name]!.run(new GatewayClient(url), classCode));
}

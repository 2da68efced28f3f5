import { defaultRoles } from '@cairn/launcher';
import { GatewayClient, Watcher } from '@cairn/client';
import { WebSocket } from 'ws';
import { median, onServices, peakMegabytes, type Figure } from './measure';

const STUDENTS = 1000;
const ROUNDS = 5;

/** Measures a class of 1,000 students, whose WebSockets are all opened by this process. */
export function fullClass(): Promise<Figure[]> {
  return onServices(
    async (_redis, services) => {
      const gateway = services.at(-1)!;
      const client = new GatewayClient(`http://127.0.0.1:${(await gateway.started).port}`);
      const { matchId, key, code } = await client.call('createClass', {
        game: 'two-thirds',
        options: { rounds: ROUNDS, deadline: 0 },
      });
      const [picked, told] = [new Countdown(), new Countdown()];

      async function attend(student: number): Promise<void> {
        const { ticket } = await client.call('joinClass', { code, name: `student ${student}` });
        const watcher = new Watcher(
          client.as(ticket),
          matchId,
          {
            onUpdate({ turn, news }) {
              if (turn !== null)
                void watcher.move(turn, { pick: student % 101 }).then(() => picked.tick());
              if (news.some(({ text }) => text?.startsWith('Round'))) told.tick();
            },
            onRefused: (error) => console.error(error.message),
          },
          (url) => new WebSocket(url),
        );
      }
      await Promise.all(Array.from({ length: STUDENTS }, (_, student) => attend(student)));

      const steer = (kind: 'open' | 'close'): Promise<unknown> =>
        client.as(key).call('steerRound', { matchId, kind });
      const seconds: number[] = [];
      while (seconds.length < ROUNDS) {
        await Promise.all([picked.from(STUDENTS), steer('open')]);
        const closedAtMs = performance.now();
        await Promise.all([told.from(STUDENTS), steer('close')]);
        seconds.push((performance.now() - closedAtMs) / 1000);
      }
      return [
        {
          key: 'classSeconds',
          what: 'A class of 1,000: from closing a round to the last result, median',
          value: median(seconds),
          unit: 's',
        },
        {
          key: 'classWorstSeconds',
          what: `A class of 1,000: the worst of ${ROUNDS} rounds`,
          value: Math.max(...seconds),
          unit: 's',
          atMost: 1,
        },
        {
          key: 'classGatewayMegabytes',
          what: "A class of 1,000: the gateway's peak memory",
          value: await peakMegabytes(gateway),
          unit: 'MB',
          atMost: 300,
        },
      ];
    },
    { roles: [...defaultRoles(2), 'gateway'] },
  );
}

class Countdown {
  private left = 0;
  private done: (() => void) | undefined;

  from(count: number): Promise<void> {
    this.left = count;
    return new Promise((resolve) => (this.done = resolve));
  }

  tick(): void {
    if (--this.left === 0) this.done?.();
  }
}

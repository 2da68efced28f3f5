import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { Child } from './children';

export { describeMissingRedis, findRedisServer } from './find-redis.cjs';

const START_TRIES = 3;
const READY = /Ready to accept connections/i;
/** A line of Redis's log: the process, the time, the level (`#` is a warning) and the text. */
const LOG_LINE = /^\d+:\w .*? ([.*#-]) (.*)/;
const WARNINGS_SHOWN = 3;

export interface RedisServer {
  url: string;
  child: Child;
}

export interface RedisOptions {
  /** Lines of `redis.conf` that add to the defaults, or replace them. */
  config?: string[];
  /** An earlier server's URL, to come back at the same port with the same password. */
  url?: string;
}

/** Starts a Redis on a free loopback port, with a password. Unless configured to, it stores nothing. */
export async function startRedis(
  program: string,
  options: RedisOptions = {},
): Promise<RedisServer> {
  for (let tries = 1; ; tries++) {
    const url =
      options.url ?? `redis://:${randomBytes(16).toString('hex')}@127.0.0.1:${await freePort()}`;
    const { port, password } = new URL(url);
    const config = [
      `bind 127.0.0.1`,
      `port ${port}`,
      `requirepass ${password}`,
      // Redis would load a dump.rdb that it found in its folder.
      `dir ${JSON.stringify(tmpdir())}`,
      `dbfilename cairn-${randomBytes(8).toString('hex')}.rdb`,
      'save ""',
      // BullMQ's delayed jobs wake on Redis's timer, which by default ticks only ten times a second.
      'hz 100',
      ...(options.config ?? []),
    ];
    // On standard input, the password stays out of the process list.
    const child = new Child([program, '-'], {
      input: `${config.join('\n')}\n`,
      env: { LC_ALL: 'C' },
    });
    try {
      await child.line(READY);
      return { url, child };
    } catch (cause) {
      // Somebody else may have taken the port since it was found free.
      if (tries < START_TRIES) continue;
      throw new Error(`${program} would not start: ${await causeOfExit(child)}`, { cause });
    }
  }
}

/** Waits for a Redis to end, and gives its last warnings since it was ready, or else how it ended. */
export async function causeOfExit(child: Child): Promise<string> {
  const status = await child.exited;
  // An error in the configuration, or in loading the program, is not in the form of the log.
  const warnings = child.lines
    .slice(child.lines.findLastIndex((line) => READY.test(line)) + 1)
    .flatMap((line) => {
      const [, level = '#', text = line] = LOG_LINE.exec(line) ?? [];
      return level === '#' && /\w/.test(text) ? text.replace(/\.+$/, '') : [];
    });
  const ending = status === null ? 'a signal ended it' : `it exited with status ${status}`;
  return warnings.slice(-WARNINGS_SHOWN).join('. ') || ending;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

import { InputError } from '@cairn/engine';
import { Cluster, Redis as Server } from 'ioredis';

/** A connection to one server, or to a cluster. */
export type Redis = Server | Cluster;

const RECONNECT_EVERY_MS = 200;
/** A connection that owes an answer for this long is taken for cut, and opened again. */
const SILENCE_MS = 5000;
const URL_FORMS =
  'a Redis URL looks like redis://[[USER]:PASSWORD@]HOST:PORT[/DATABASE], with rediss:// for TLS, or redis+cluster://HOST:PORT,HOST:PORT';

const PATIENT = {
  maxLoadingRetryTime: 100,
  connectTimeout: SILENCE_MS,
  socketTimeout: SILENCE_MS,
  disconnectTimeout: 100,
};

/**
 * A connection that outlasts an outage: it reconnects for ever and sends unanswered commands
 * again, so every command sent through it must be safe to run twice.
 */
export function connect(url: string, onError: (error: Error) => void): Redis {
  const { isCluster, nodes, ...access } = parseUrl(url);
  const redisOptions = { ...access, ...PATIENT, maxRetriesPerRequest: null };
  if (!isCluster)
    return new Server({ ...nodes[0], ...redisOptions, retryStrategy: () => RECONNECT_EVERY_MS }).on(
      'error',
      onError,
    );
  return new Cluster(nodes, {
    redisOptions,
    clusterRetryStrategy: () => RECONNECT_EVERY_MS,
    // Each wait for a node that is down, or for a slot that is on the move, counts as one.
    maxRedirections: Number.MAX_SAFE_INTEGER,
    // A certificate is for a name, which must not be turned into an address first.
    dnsLookup: (host, done) => done(null, host),
  })
    .on('error', onError)
    .on('node error', onError);
}

/** The hosts in a URL, without its password. */
export function hostsOf(url: string): string {
  return parseUrl(url)
    .nodes.map(({ host, port }) => `${host}:${port}`)
    .join();
}

interface Address {
  isCluster: boolean;
  nodes: { host: string; port: number }[];
  username?: string;
  password?: string;
  db: number;
  tls?: object;
}

function parseUrl(text: string): Address {
  const [, secure, cluster, login = '', hosts = '', db] =
    /^redis(s?)(\+cluster)?:\/\/(.*@)?([^/?#@]+)(?:\/(\d*))?$/.exec(text) ?? [];
  try {
    const urls = hosts.split(',').map((host) => new URL(`redis://${login}${host}`));
    const { username, password } = urls[0]!;
    if (urls.some(({ hostname }) => !hostname) || (cluster ? Number(db) > 0 : urls.length > 1))
      throw new RangeError();
    return {
      isCluster: !!cluster,
      nodes: urls.map(({ hostname, port }) => ({
        host: hostname.replace(/^\[|\]$/g, ''),
        port: Number(port || 6379),
      })),
      username: decodeURIComponent(username) || undefined,
      password: decodeURIComponent(password) || undefined,
      db: Number(db ?? 0),
      tls: secure ? {} : undefined,
    };
  } catch {
    throw new InputError(URL_FORMS);
  }
}

/** Asks the one server, or each master of a cluster. */
export async function everywhere<Answer>(
  redis: Redis,
  ask: (server: Server) => Promise<Answer>,
): Promise<Answer[]> {
  if (!(redis instanceof Cluster)) return [await ask(redis)];
  // Until it has connected, a cluster knows only the nodes in its URL.
  await redis.ping();
  return Promise.all(redis.nodes('master').map(ask));
}

/** Calls back whenever a server is reached afresh. It may have come back without its last writes. */
export function onReconnect(redis: Redis, listener: () => void): void {
  if (!(redis instanceof Cluster)) return void redis.on('ready', listener);
  const watch = (node: Server): unknown => node.on('ready', listener);
  redis.on('+node', watch).nodes().forEach(watch);
}

/** Sends what `send` asks of one server in one write. An ioredis pipeline does that too, but costs more to make than a move. */
export function inOneWrite<Result>(redis: Redis, send: () => Result): Result {
  const sockets = (redis instanceof Cluster ? redis.nodes('master') : [redis]).flatMap(
    ({ status, stream }) => (status === 'ready' ? stream : []),
  );
  for (const socket of sockets) socket.cork();
  try {
    return send();
  } finally {
    for (const socket of sockets) socket.uncork();
  }
}

/** This host's address as Redis sees it, which other services on that network can reach too. */
export function localAddress(redis: Redis): string {
  const servers = redis instanceof Cluster ? redis.nodes() : [redis];
  return servers.find(({ status }) => status === 'ready')?.stream.localAddress ?? '127.0.0.1';
}

/** Throws the error again, unless a full Redis gave it. Some versions refuse even a subscription then. */
export function unlessFull(error: Error): void {
  if (!error.message.startsWith('OOM')) throw error;
}

import { announcementSchema, type Announcement, type Status } from '@cairn/protocol';
import type { Redis } from './connection';
import { keys } from './keys';
import matchLua from './lua/match.lua';
import servicesLua from './lua/services.lua';
import type { Queues } from './queues';
import { Script } from './script';

export const ANNOUNCE_EVERY_MS = 500;
export const ANNOUNCEMENT_HOLDS_MS = 3000;

const services = new Script(matchLua, servicesLua);

export async function announce(redis: Redis, announcement: Announcement): Promise<void> {
  const args = [announcement.id, JSON.stringify(announcement), ANNOUNCEMENT_HOLDS_MS];
  await services.run(redis, [keys.services], args);
}

export async function withdraw(redis: Redis, id: string): Promise<void> {
  await redis.hdel(keys.services, id);
}

/** The services that have announced themselves in the last 3 s, in the order of their ids. */
export async function listServices(redis: Redis): Promise<Announcement[]> {
  const alive = (await services.run(redis, [keys.services], [])) as string[];
  return alive
    .map((text) => announcementSchema.parse(JSON.parse(text)))
    .sort((one, other) => (one.id < other.id ? -1 : 1));
}

/** Where the bag services that are alive take WebSockets. */
export async function bagAddresses(redis: Redis): Promise<string[]> {
  return (await listServices(redis)).flatMap(({ role, address }) =>
    role === 'bag' && address ? [address] : [],
  );
}

/** Lists the services and the queues. It is public, so it leaves out the services' addresses. */
export async function readStatus(redis: Redis, queues: Queues): Promise<Status> {
  const services = (await listServices(redis)).map(({ role, id, version, turns, games }) => ({
    role,
    id,
    version,
    turns,
    games,
  }));
  return {
    services,
    queues: await Promise.all(Object.values(queues).map((queue) => queue.depth())),
  };
}

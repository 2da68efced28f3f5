import { InputError } from '@cairn/engine';
import type { Deployment } from './deployment';
import { throughGateway } from './gateway';
import { reachRedis } from './redis';

export * from './deployment';
export { onRedis } from './redis';

/** The options that name a running deployment. */
export interface Address {
  redis?: string;
  server?: string;
  token?: string;
}

/** Throws if it does not answer now. */
export async function reach({ redis, server, token }: Address): Promise<Deployment> {
  if (redis !== undefined && server === undefined) return reachRedis(redis);
  if (server !== undefined && redis === undefined) return throughGateway(server, token);
  throw new InputError('name the deployment with either --redis URL or --server URL');
}

import { InputError } from '@cairn/engine';
import type { DeploymentClient } from './client';
import { connectToGateway } from './gateway';
import { connectToRedis } from './redis';

/** The flags that name a running deployment. */
export type Address = Partial<Record<'redis' | 'server' | 'token', string>>;

/** Connects to the deployment that the user named. Throws if it does not answer now. */
export async function connect({ redis, server, token }: Address): Promise<DeploymentClient> {
  if (redis !== undefined && server === undefined) return connectToRedis(redis);
  if (server !== undefined && redis === undefined) return connectToGateway(server, token);
  throw new InputError('name the deployment with either --redis URL or --server URL');
}

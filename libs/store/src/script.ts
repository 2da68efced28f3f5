import type { Redis } from './connection';
import { createHash } from 'node:crypto';

type Argument = string | number | Buffer;
type Commands = Record<string, (...args: Argument[]) => Promise<unknown>>;

/** A Lua script, joined from its helpers and its body. ioredis loads it again whenever Redis forgets it. */
export class Script {
  private readonly lua: string;
  private readonly name: string;

  constructor(...parts: string[]) {
    this.lua = parts.join('\n');
    this.name = `cairn${createHash('sha1').update(this.lua).digest('hex')}`;
  }

  run(redis: Redis, keys: string[], args: Argument[]): Promise<unknown> {
    return this.call(this.name, redis, keys, args);
  }

  /** Like `run`, but the strings of the result are buffers. */
  runForBytes(redis: Redis, keys: string[], args: Argument[]): Promise<unknown> {
    return this.call(`${this.name}Buffer`, redis, keys, args);
  }

  private call(command: string, redis: Redis, keys: string[], args: Argument[]): Promise<unknown> {
    if (!(this.name in redis)) redis.defineCommand(this.name, { lua: this.lua });
    return (redis as unknown as Commands)[command]!(keys.length, ...keys, ...args);
  }
}

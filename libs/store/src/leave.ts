import type { Seat } from '@cairn/engine';
import type { Redis } from './connection';
import { keys } from './keys';
import leaveLua from './lua/leave.lua';
import matchLua from './lua/match.lua';
import { Script } from './script';

const leaveScript = new Script(matchLua, leaveLua);

/** Adds a `leave` notice to the log of a free-running match, unless it is there or the match is over. */
export async function appendLeave(redis: Redis, matchId: string, seat: Seat): Promise<void> {
  const scriptKeys = [keys.match(matchId), keys.state(matchId), keys.log(matchId)];
  await leaveScript.run(redis, scriptKeys, [seat]);
}

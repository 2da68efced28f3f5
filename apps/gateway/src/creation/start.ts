import type { Game, Header } from '@cairn/engine';
import type { GameRegistry } from '@cairn/loader';
import { GatewayError } from '@cairn/protocol';
import type { Settings } from '@cairn/service';
import {
  createMatch,
  MATCH_LIFE_MS,
  type Budget,
  type Redis,
  type MatchSettings,
} from '@cairn/store';
import { LIMITS } from '../limits';

/** What creating a match needs, on either of the gateway's threads. */
export interface CreationContext {
  redis: Redis;
  games: GameRegistry;
  settings: Settings;
}

export function budgetOf({ maxLiveMatches, maxLiveSeats }: Settings): Budget {
  return { matches: maxLiveMatches, seats: maxLiveSeats, bytes: LIMITS.liveBytes };
}

/** Creates a match if it fits the budget. The referee stops it if it gets too old or its log too long. */
export async function startMatch(
  { redis, settings }: CreationContext,
  game: Game,
  header: Header,
  matchSettings: MatchSettings,
): Promise<void> {
  const bounds = { untilMs: Date.now() + MATCH_LIFE_MS, length: LIMITS.logLength };
  const budget = budgetOf(settings);
  // One class may have more groups than the limit on other matches allows.
  if (matchSettings.kind === 'group') budget.matches = LIMITS.groups;
  const refusal = await createMatch(redis, game, header, { ...matchSettings, bounds, budget });
  if (refusal) throw new GatewayError(refusal.rule, refusal.reason);
}

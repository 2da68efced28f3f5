import { newMatchIdentity, hasChoice, headerFor, InputError, Random } from '@cairn/engine';
import { GatewayError, priorityOf, type MatchInput } from '@cairn/protocol';
import {
  createTable,
  explainMemoryShortage,
  prepareMatch,
  readTablePlan,
  type StoredTable,
  type TableAnswer,
  type TableInfo,
} from '@cairn/store';
import { gameOf } from '../feeds/match-loader';
import { modeOf } from '../game-modes';
import { LIMITS } from '../limits';
import { gameForNewMatch } from './choose-game';
import { planMatch } from './plan';
import { startMatch, type CreationContext } from './start';

export interface TableRequest extends Pick<
  TableInfo,
  'name' | 'creator' | 'owners' | 'moveTimeoutMs'
> {
  input: MatchInput;
  paceMs?: number;
}

/** Stores a table with no one seated, together with the seed and configuration of its match. */
export async function openTable(
  context: CreationContext,
  { input, paceMs, ...named }: TableRequest,
): Promise<{ info: TableInfo; answer: TableAnswer; warnings: string[] }> {
  const { redis } = context;
  const game = await gameForNewMatch(context, input);
  if (!hasChoice(game))
    throw new InputError(`${game.name} has no tables, since its seats have nothing to choose`);
  const { plan, warnings } = await planMatch(game, input);
  const leastSeats = Math.max(2, game.seats.min);
  if (plan.names.length < leastSeats) throw new InputError(`a table seats at least ${leastSeats}`);

  // The creator may play at the table, and so must not choose the seed or the order of the cards.
  const { matchId, seed } = newMatchIdentity(game, new Date().toISOString());
  const config = plan.shuffled?.(Random.fromSeed(seed, 'table')) ?? plan.config;
  if (plan.shuffled) warnings.push('the cards in the file were shuffled, as at every table');
  if (plan.seed !== undefined) warnings.push('the seed in the file is not used at a table');

  const { bytes } = prepareMatch(game, headerFor(game, { ...plan, config }, { matchId, seed }));
  const shortage = await explainMemoryShortage(redis, priorityOf({ strategies: [], bytes }), bytes);
  if (shortage) throw new GatewayError('REDIS_FULL', shortage);
  const info: TableInfo = {
    ...named,
    matchId,
    leastSeats,
    bytes,
    game: game.name,
    gameVersion: game.version,
    seats: plan.names.length,
    paceMs: paceMs ?? modeOf(game).tablePaceMs,
  };
  const answer = await createTable(redis, info, { seed, config }, LIMITS.tables);
  return { info, answer, warnings };
}

/** Creates the match of a table that has started. It is idempotent, even across gateways. */
export async function createTableMatch(
  context: CreationContext,
  table: StoredTable,
): Promise<void> {
  const { matchId, game, gameVersion, players, owners, paceMs } = table;
  const plan = await readTablePlan(context.redis, matchId);
  if (!plan) return;
  const seats = players.map(({ name, strategy }) => ({ name, strategy }));
  const rules = await gameOf(context.games, table);
  const header = { matchId, game, gameVersion, codeHash: rules.codeHash, seats, ...plan };
  await startMatch(context, rules, header, {
    kind: 'table',
    access: { owners, tickets: players.map(({ ticketHash }) => ticketHash) },
    paceMs,
    moveTimeoutMs: table.moveTimeoutMs ?? LIMITS.defaultMoveSeconds * 1000,
  });
}

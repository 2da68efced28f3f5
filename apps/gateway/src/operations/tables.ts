import {
  botName,
  freshParticulars,
  hasChoice,
  InputError,
  PERSON,
  quote,
  readName,
  strategyNamed,
} from '@cairn/engine';
import { GatewayError, type Table } from '@cairn/protocol';
import {
  changeTable,
  createTable,
  forgetLastTable,
  lackOfRoom,
  listTableNames,
  readSummary,
  readTable,
  readTablePlan,
  useTicket,
  type StoredTable,
  type TableAnswer,
  type TableChange,
  type TableInfo,
} from '@cairn/store';
import { randomUUID } from 'node:crypto';
import { gameOf } from '../feeds/feeds';
import { LIMITS } from '../limits';
import { newSecret, type Caller } from './caller';
import { asPlayer, isOperator, notOwner, type Office, type Operations } from './office';
import { planOrder, startMatch } from './orders';

/** How long a person has for a move, in a game with no clock of its own. */
const MOVE_TIMEOUT_MS = 120_000;
/** Bots that race people, and bots that only take turns with them. */
const [RACING_PACE_MS, TURN_PACE_MS] = [2500, 400];

type Names =
  | 'tables'
  | 'createTable'
  | 'table'
  | 'joinTable'
  | 'ready'
  | 'leaveTable'
  | 'addBot'
  | 'startTable'
  | 'removeTable';

export const tableOperations: Operations<Names> = {
  async tables(office) {
    const tables = await Promise.all(
      (await listTableNames(office.redis)).map((name) =>
        findTable(office, name).catch(() => undefined),
      ),
    );
    return {
      tables: tables
        .flatMap((table) => (table ? shown(table) : []))
        .sort((one, other) => one.name.localeCompare(other.name)),
    };
  },

  async createTable(office, { name: typed, paceMs, ...order }, caller) {
    const name = readName(typed, "a table's name");
    if (/^\.+$/.test(name)) throw new InputError("a table's name needs more than dots");
    const { game, plan, warnings } = await planOrder(office, order, caller);
    const { rules } = game;
    if (!hasChoice(game))
      throw new InputError(`${rules.name} has no tables, since its seats have nothing to choose`);
    const leastSeats = Math.max(2, rules.seats.min);
    if (plan.names.length < leastSeats)
      throw new InputError(`a table seats at least ${leastSeats}`);

    const key = newSecret('key');
    const creator = caller.hash && (await useTicket(office.redis, caller.hash));
    // The seed is never the creator's, who would then know every card.
    const { matchId, seed } = freshParticulars(game, new Date().toISOString());
    const info: TableInfo = {
      name,
      matchId,
      creator,
      leastSeats,
      game: rules.name,
      gameVersion: rules.version,
      seats: plan.names.length,
      paceMs: paceMs ?? (game.shared ? RACING_PACE_MS : TURN_PACE_MS),
      owners: creator ? [key.hash, caller.hash!] : [key.hash],
    };
    const lack = await lackOfRoom(office.redis);
    if (lack) throw new GatewayError('REDIS_FULL', lack);
    // Finding a table whose match has ended frees its name.
    await findTable(office, name);
    insist(
      info,
      await createTable(office.redis, info, { seed, config: plan.config }, LIMITS.tables),
    );
    return { table: shown({ ...info, started: false, sitters: [] }), key: key.secret, warnings };
  },

  table: async (office, { name }) => shown(await tableNamed(office, name)),

  async joinTable(office, { name }, caller) {
    const { name: nickname, hash } = await asPlayer(office, caller);
    return change(office, await tableNamed(office, name), {
      type: 'sit',
      name: nickname,
      strategy: PERSON,
      ticketHash: hash,
      ready: false,
    });
  },

  async ready(office, { name }, caller) {
    return change(office, await tableNamed(office, name), {
      type: 'ready',
      name: (await asPlayer(office, caller)).name,
    });
  },

  async leaveTable(office, { name }, caller) {
    const player = await asPlayer(office, caller);
    const table = await tableNamed(office, name);
    const { players, status } = await change(office, table, { type: 'stand', name: player.name });
    await forgetLastTable(office.redis, player.hash);
    const deserted =
      status === 'open' && table.creator !== undefined && players.every(({ isBot }) => isBot);
    if (deserted) await changeTable(office.redis, table, { type: 'remove' });
    return {};
  },

  async addBot(office, { name, strategy: typed }, caller) {
    for (const botId = randomUUID(); ;) {
      const table = await ownTable(office, name, caller);
      const game = gameOf(office.games, table);
      const bots = table.sitters.filter(({ ticketHash }) => !ticketHash).length;
      const { defaultStrategies } = game;
      const strategy = typed
        ? strategyNamed(game, typed, 'a bot')
        : defaultStrategies[bots % defaultStrategies.length]!;
      const answer = await changeTable(office.redis, table, {
        type: 'sit',
        name: botName(strategy, bots + 1),
        strategy,
        botId,
        ready: true,
      });
      if (answer !== 'NAME_TAKEN') return changed(office, table, answer);
    }
  },

  startTable: async (office, { name }, caller) =>
    change(office, await ownTable(office, name, caller), { type: 'start' }),

  async removeTable(office, { name }, caller) {
    const table = await ownTable(office, name, caller);
    insist(
      table,
      table.started ? 'TABLE_RUNNING' : await changeTable(office.redis, table, { type: 'remove' }),
    );
    return {};
  },
};

/** Whoever reads a table brings it up to date, so nothing rests on the gateway that last changed it. */
async function findTable(office: Office, name: string): Promise<StoredTable | undefined> {
  const table = await readTable(office.redis, name);
  if (!table?.started) return table;
  const summary = await readSummary(office.redis, table.matchId);
  if (!summary) await createTableMatch(office, table);
  if (!summary || summary.status === 'running') return table;
  await changeTable(office.redis, table, { type: 'remove' });
  return undefined;
}

async function createTableMatch(office: Office, table: StoredTable): Promise<void> {
  const { matchId, game, gameVersion, sitters, owners, paceMs } = table;
  const plan = await readTablePlan(office.redis, matchId);
  if (!plan) return;
  const header = {
    matchId,
    game,
    gameVersion,
    seats: sitters.map(({ name, strategy }) => ({ name, strategy })),
    ...plan,
  };
  const access = { owners, tickets: sitters.map(({ ticketHash }) => ticketHash) };
  await startMatch(office, gameOf(office.games, table), header, {
    kind: 'table',
    access,
    paceMs,
    moveTimeoutMs: MOVE_TIMEOUT_MS,
  });
}

async function tableNamed(office: Office, name: string): Promise<StoredTable> {
  const table = await findTable(office, name.replace(/\s+/g, ' '));
  if (table) return table;
  throw new GatewayError('NO_SUCH_TABLE', `there is no table ${quote(name)}`);
}

async function ownTable(office: Office, name: string, caller: Caller): Promise<StoredTable> {
  const table = await tableNamed(office, name);
  if (table.owners.includes(caller.hash ?? '') || isOperator(office, caller)) return table;
  throw notOwner();
}

async function change(office: Office, table: StoredTable, change: TableChange): Promise<Table> {
  return changed(office, table, await changeTable(office.redis, table, change));
}

async function changed(office: Office, table: StoredTable, answer: TableAnswer): Promise<Table> {
  insist(table, answer);
  return shown((await findTable(office, table.name)) ?? { ...table, started: true });
}

function insist({ name, seats, leastSeats }: TableInfo, answer: TableAnswer): void {
  if (answer === 'DONE') return;
  const table = `the table ${quote(name)}`;
  const reasons = {
    TABLE_EXISTS: `${table} exists already`,
    TOO_MANY_TABLES: `the limit is ${LIMITS.tables} tables`,
    NO_SUCH_TABLE: `${table} is gone`,
    TABLE_RUNNING: `${table} has started`,
    TABLE_FULL: `${table} is full: it seats ${seats}`,
    TOO_FEW_SEATED: `${table} needs at least ${leastSeats} players`,
    NAME_TAKEN: `somebody at ${table} has that name`,
    NOT_SEATED: `you have no seat at ${table}`,
  };
  throw new GatewayError(answer, reasons[answer]);
}

function shown({ name, game, started, matchId, creator, seats, sitters }: StoredTable): Table {
  const players = sitters.map(({ name, ticketHash, ready }) => ({
    name,
    isBot: !ticketHash,
    ready,
  }));
  return {
    name,
    game,
    status: started ? 'running' : 'open',
    matchId,
    creator,
    seated: sitters.length,
    seats,
    players,
  };
}

import { botName, InputError, PERSON, quote, readName, strategyNamed } from '@cairn/engine';
import { GatewayError, isLarge, type Table } from '@cairn/protocol';
import {
  admitMatch,
  changeTable,
  forgetLastTable,
  listTableNames,
  readSummary,
  readTable,
  type StoredTable,
  type TableAnswer,
  type TableChange,
  type TableInfo,
} from '@cairn/store';
import { randomUUID } from 'node:crypto';
import { hasSmallFiles } from '../creation/creator';
import { budgetOf } from '../creation/start';
import type { TaskOutput } from '../creation/tasks';
import { gameOf } from '../feeds/match-loader';
import { LIMITS } from '../limits';
import { newSecret, type Caller } from './caller';
import { removeUnusedTable } from './make-room';
import {
  asPlayer,
  checkMayCreate,
  isOperator,
  notOwner,
  ticketOf,
  type Office,
  type Operations,
} from './office';

/** By match id: the tables whose matches this gateway is creating. Everybody who reads such a table shares the work. */
const starting = new Map<string, Promise<void>>();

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
    checkMayCreate(office, order, caller);
    const name = readName(typed, "a table's name");
    if (/^\.+$/.test(name)) throw new InputError("a table's name needs more than dots");
    const key = newSecret('key');
    const ticket = await ticketOf(office, caller);
    const owners = ticket ? [key.hash, ticket.hash] : [key.hash];
    const request = { order, name, paceMs, owners, creator: ticket?.name };
    const open = (): Promise<TaskOutput<'openTable'>> =>
      office.creator.run('openTable', request, { isSmall: hasSmallFiles(order) });

    // Finding a table whose match has ended frees its name.
    await findTable(office, name);
    let opened = await open();
    if (opened.answer === 'TOO_MANY_TABLES' && (await removeUnusedTable(office)))
      opened = await open();
    const { info, answer, warnings } = opened;
    insist(info, answer);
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
  if (!summary) await startOnce(office, table);
  if (!summary || summary.status === 'running') return table;
  await changeTable(office.redis, table, { type: 'remove' });
  return undefined;
}

function startOnce(office: Office, table: StoredTable): Promise<void> {
  const { matchId } = table;
  const started =
    starting.get(matchId) ?? startMatchOf(office, table).finally(() => starting.delete(matchId));
  starting.set(matchId, started);
  return started;
}

async function startMatchOf(
  { redis, settings, creator, log }: Office,
  table: StoredTable,
): Promise<void> {
  const { matchId, sitters, bytes } = table;
  const strategies = sitters.map(({ strategy }) => strategy);
  // A table that must wait for room is read again and again, so it is refused before any heavy work.
  const candidate = { matchId, kind: 'table' as const, strategies, bytes };
  const refusal = await admitMatch(redis, candidate, budgetOf(settings));
  if (refusal) throw new GatewayError(refusal.rule, refusal.reason);
  await creator.run('createTableMatch', table, { isSmall: !isLarge(table) });
  log.info({ matchId, kind: 'table' }, 'created the match');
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

import { counted, InputError, listNames, quote, wholeNumber } from '@cairn/engine';
import { formatRefusal, readTypedAction, table } from '@cairn/terminal';
import { GatewayError } from '@cairn/protocol';
import { callerOf } from '../../api/caller';
import { classCommands } from '../../classes/tcp-commands';
import { parseLine, resumeAt, type Word } from './parse';
import type { Command, Session } from './session';
import { formatAsk, HELP } from './format';

/** Runs one line, which is a command or a move. */
export async function runLine(session: Session, typed: string): Promise<void> {
  const line = parseLine(typed);
  if (line?.word === 'move') await move(session, line.text, line.turn);
  else if (line) await commands[line.word](session, line.text, line.options);
}

const commands: Record<Word, Command> = {
  ...classCommands,
  help: async (session) => session.say(HELP),
  json: async (session) => (session.wantsJson = true),

  async name(session, name) {
    const { ticket, name: nickname } = await session.call('createTicket', { name });
    identify(
      session,
      ticket,
      nickname,
      `Hello, ${nickname}. Your ticket is ${ticket}\nKeep it secret. Next: tables, create TABLE, join TABLE or help.`,
    );
  },

  async ticket(session, ticket, options) {
    const { name, table: last } = await session.api.call(
      'ticket',
      {},
      callerOf(session.address, ticket),
    );
    identify(session, ticket, name, `Welcome back, ${name}.`);
    if (!last) return;
    const found = await session.call('table', { name: last.name }).catch(ignoreNotFound);
    if (found?.matchId === last.matchId && found.status === 'open') return session.sitAt(found);
    await session
      .follow(last.matchId, session.caller, resumeAt(last.matchId, options))
      .catch(ignoreNotFound);
  },

  async tables(session) {
    const { tables } = await session.call('tables', {});
    const rows = tables.map(({ name, game, seated, seats, status }) => [
      name,
      game,
      `${seated} of ${seats}`,
      status,
    ]);
    session.say(
      rows.length > 0
        ? table([['TABLE', 'GAME', 'SEATED', 'STATUS'], ...rows])
        : 'There is no table yet; open one with: create TABLE',
    );
  },

  async create(
    session,
    name,
    { game = session.firstGameWith((each) => each.text.terminal), token, ...options },
  ) {
    session.requireMenu();
    await session.call('ticket', {});
    await session.call('createTable', { name, game, options, operatorToken: token });
    await session.sitAt(await session.call('joinTable', { name }));
    session.say('Type ready, or bot to add one, or start to begin without waiting.');
  },

  async join(session, name) {
    session.requireMenu();
    await session.sitAt(await session.call('joinTable', { name }));
    if (session.table) session.say('Type ready when you are.');
  },

  bot: async (session, strategy) =>
    session.sitAt(await session.call('addBot', { name: tableOf(session), strategy })),
  ready: async (session) => session.sitAt(await session.call('ready', { name: tableOf(session) })),
  start: async (session) =>
    session.sitAt(await session.call('startTable', { name: tableOf(session) })),

  async watch(session, name) {
    session.requireMenu();
    const { status, matchId } = await session.call('table', { name });
    if (status === 'open')
      throw new GatewayError('NOT_STARTED', `the table ${quote(name)} has not started`);
    // Start at the end of the log, so that a player who was put out earlier is not dismissed again.
    await session.follow(matchId, session.caller, (await session.call('view', { matchId })).seq);
  },

  async players(session) {
    const { players } = await session.call('players', {});
    session.say(
      `${counted(players.length, 'player')} in the last ten minutes${players.length > 0 ? ': ' : ''}${listNames(players)}`,
    );
  },

  async leaderboard(session, top) {
    const { players } = await session.call('leaderboard', {
      top: top ? wholeNumber(top, 'the number of places', 1, 1000) : undefined,
    });
    const rows = players.map(({ name, wins }, at) => [at + 1, name, wins]);
    session.say(
      rows.length > 0 ? table([['#', 'PLAYER', 'WINS'], ...rows]) : 'Nobody has won a game yet.',
    );
  },

  stop: (session) => session.call('stop', { matchId: session.requireMatchId() }),

  async leave(session) {
    if (!session.isAtTable) return session.say({ type: 'bye', text: 'Goodbye.' });
    await leaveTable(session);
    session.say({
      type: 'info',
      text: 'You have left, and are back at the menu.',
      comeBack: session.comeBack,
    });
  },

  async quit(session) {
    await leaveTable(session);
    session.say({ type: 'bye', text: 'Goodbye.', comeBack: session.comeBack });
  },
};

async function move(session: Session, text: string, givenTurn?: number): Promise<void> {
  const { game, last, asked, matchId, caller } = session.following ?? {};
  if (!game || !last || !matchId || !caller)
    throw new InputError(`${quote(text)} is not a command, and you are not in a game; type help`);
  const turn = givenTurn ?? last.turn;
  if (turn === null)
    throw new GatewayError(
      'NOT_YOUR_MOVE',
      last.seat === null ? 'you are only watching' : 'you are not asked for a move now',
    );
  try {
    const action = readTypedAction(game, text, asked?.turn === turn ? asked.actions : undefined);
    await session.api.call(
      'move',
      { matchId, turn, action },
      { ...caller, connection: session.id },
    );
    session.say({ type: 'moved', text: `Your move is stored: ${text}`, turn });
  } catch (error) {
    const { refused, message } = session.api.refusal(error);
    session.say({ type: 'refused', refused, text: `error: ${formatRefusal(message)}`, turn });
    const now = await session.api
      .call('view', { matchId, after: last.seq }, caller)
      .catch(() => undefined);
    if (now?.turn === turn) session.say(formatAsk(game, turn, now));
  }
}

async function leaveTable(session: Session): Promise<void> {
  const { table: name, following, callerHere } = session;
  const leaveMatch = (matchId: string): Promise<unknown> =>
    session.api.call('leaveMatch', { matchId }, callerHere);
  if (name) {
    await session
      .call('leaveTable', { name })
      .catch(async (error: GatewayError) =>
        error.refused === 'TABLE_RUNNING'
          ? leaveMatch((await session.call('table', { name })).matchId)
          : ignoreNotFound(error),
      );
  } else if (following?.hostNotes) {
    session.say(following.hostNotes.onLeave);
  } else if (following && following.last?.seat !== null) {
    await leaveMatch(following.matchId);
  }
  session.toMenu();
}

function identify(session: Session, ticket: string, name: string, text: string): void {
  // The previous identity on this connection keeps its seat.
  session.toMenu();
  session.caller = callerOf(session.address, ticket);
  session.comeBack = `ticket ${ticket}`;
  session.say({ type: 'info', text, name, comeBack: session.comeBack });
}

function tableOf({ table: name, following }: Session): string {
  if (name) return name;
  throw following
    ? new GatewayError('TABLE_RUNNING', 'the game has started')
    : new GatewayError('NOT_SEATED', 'you are not at a table; create or join one');
}

function ignoreNotFound(error: GatewayError): undefined {
  if (error.status !== 404) throw error;
}

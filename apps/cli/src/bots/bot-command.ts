import {
  Bot,
  isBot,
  isMe,
  readStrategyOrMe,
  type FaultReport,
  type SeatPlayer,
} from '@cairn/arena';
import {
  choose,
  InputError,
  MAX_NICKNAME_LENGTH,
  quote,
  strategyKey,
  type Choice,
  type Game,
  type Prompt,
} from '@cairn/engine';
import { GatewayClient } from '@cairn/client';
import { type GatewayError } from '@cairn/protocol';
import { pause } from '@cairn/service';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { withRetries } from '../client/gateway';
import { GatewaySeat } from '../client/gateway-seat';
import { playSeat } from '../client/seat-client';
import { exitOnError, onInterrupt } from '../exit';
import { Answers } from '../io/answers';
import { HomeFolder } from '../io/home';
import { OutputFolder } from '../io/output-folder';
import { stderrFile } from '../io/record-file';
import { say, sayJson, warn } from '../io/terminal';
import { Person } from '../person/person';
import { readMoveTimeout } from '../play/options';
import { gameOfTable } from './table-game';
import { describeFault, listFaults } from './warnings';

const POLL_EVERY_MS = 250;

interface Options
  extends
    Partial<Record<'name' | 'game' | 'moveTimeout' | 'out', string>>,
    Record<'server' | 'table' | 'strategy', string> {
  json?: boolean;
}

/** `cairn bot`: takes a seat at an open table, and plays it with a strategy. */
export async function runBot(options: Options): Promise<void> {
  const moveTimeoutMs = readMoveTimeout(options.moveTimeout);
  const gateway = new GatewayClient(options.server);
  const table = await gateway.call('table', { name: options.table }).catch(asBadInput);
  const { name, matchId, game: gameName } = table;
  const game = await gameOfTable(gameName, options.game);
  const strategy = readStrategyOrMe(game, options.strategy, '--strategy');
  const out = options.out ?? join('out', matchId);
  // The server keeps the match's seed secret, so the strategy gets a seed of its own.
  const matchInfo = { game: gameName, seed: randomBytes(16).toString('hex'), moveTimeoutMs };
  if (isBot(strategy))
    await checkBotStarts(new Bot(strategy, game, matchInfo, 0, {}), strategy, out);
  const client = await signIn(gateway, options.name ?? `bot-${randomBytes(3).toString('hex')}`);

  const interrupted = onInterrupt();
  if (!(await waitForStart(client, name, matchId, interrupted))) return;
  const { seat, name: nickname } = await withRetries(() => client.call('view', { matchId }));
  if (seat === null) throw new Error(`the table ${quote(name)} has started without this bot`);

  const folder = isBot(strategy)
    ? new OutputFolder(out, [stderrFile(seat)], new Set([stderrFile(seat)]))
    : undefined;
  const listener = {
    onStderr: exitOnError((_seat: number, text: string) => folder?.append(stderrFile(seat), text)),
    onFirstFault: (faultReport: FaultReport) => warn(describeFault(strategy, faultReport)),
  };
  const bot = folder && new Bot(strategy, game, matchInfo, seat, listener);
  interrupted.addEventListener('abort', () => bot?.cancel());
  const person = isMe(game, strategy) ? new Person(game, new Answers(), interrupted) : undefined;
  const seatClient = new GatewaySeat(
    client,
    matchId,
    person?.gone ?? interrupted,
    person &&
      (({ news, end }) => {
        person.tell(news);
        if (end) person.close();
      }),
  );
  try {
    await bot?.start();
    const player = bot ?? person?.playerFor(nickname!) ?? builtIn(game, strategy, matchInfo.seed);
    await playSeat(player, seatClient);
  } finally {
    const { end, names = [] } = seatClient.lastUpdate ?? {};
    await bot?.end(end && { ...end, winners: end.winners.map((winner) => names.indexOf(winner)) });
    folder?.flush();
  }

  const { end, view = {} } = seatClient.lastUpdate ?? {};
  if (!end) return warn(`the match goes on; to return to this seat, add --name ${nickname}`);
  if (end.status !== 'failed') person?.showLastView(view);
  const { status, winners, turns, scores, text } = end;
  const faults = bot?.faults;
  if (listFaults(faults)) warn(`faults of ${strategy}: ${listFaults(faults)}`);
  if (!options.json) return say(text);
  const result = { matchId, game: gameName, status, winners, turns, scores };
  await sayJson({ ...result, name: nickname, seat, faults });
}

/** Checks that the bot starts and its folder can be made, so that a broken bot never takes a seat. */
async function checkBotStarts(bot: Bot, strategy: string, out: string): Promise<void> {
  const failure = await bot.start();
  await bot.end();
  if (failure) throw new InputError(`${strategy} does not start: ${failure.cause}`);
  new OutputFolder(out, [], new Set()).flush();
}

/** Signs in with a nickname. Its ticket is saved, so the same bot can reconnect and keep its count of wins. */
async function signIn(gateway: GatewayClient, name: string): Promise<GatewayClient> {
  if ([...name].length > MAX_NICKNAME_LENGTH)
    throw new InputError(`--name has at most ${MAX_NICKNAME_LENGTH} characters`);
  const tickets = new HomeFolder('bots', new URL(gateway.url).host);
  const saved = gateway.as(tickets.read(name));
  if (saved.secret && (await saved.call('ticket', {}).catch(() => undefined))) return saved;
  const { ticket } = await gateway.call('createTicket', { name }).catch(asBadInput);
  tickets.write(name, ticket);
  return gateway.as(ticket);
}

/** Joins the table and waits for its match to start. Returns false if the user interrupts first. */
async function waitForStart(
  client: GatewayClient,
  name: string,
  matchId: string,
  interrupted: AbortSignal,
): Promise<boolean> {
  const { name: nickname, table: lastTable } = await client.call('ticket', {});
  if (lastTable?.matchId !== matchId) await client.call('joinTable', { name });
  warn(`seated as ${nickname} at the table ${quote(name)}`);
  // The table's creator may already have started the match.
  await client
    .call('ready', { name })
    .catch(
      (error: GatewayError) =>
        /^(TABLE_RUNNING|NO_SUCH_TABLE)$/.test(error.refused) || Promise.reject(error),
    );
  for (; !interrupted.aborted; await pause(POLL_EVERY_MS, interrupted)) {
    const hasStarted = await withRetries(() => client.call('match', { matchId })).then(
      Boolean,
      () => false,
    );
    if (hasStarted) return true;
    await withRetries(() => client.call('table', { name }));
  }
  await client.call('leaveTable', { name });
  return false;
}

/** Gives a built-in strategy the interface of a bot. */
function builtIn(game: Game, name: string, seed: string): SeatPlayer {
  const [strategy, key] = [game.strategies.get(name)!, strategyKey(seed)];
  let memory: unknown;
  return {
    async ask(prompt: Prompt) {
      const choice: Choice = choose(game, strategy, key, { ...prompt, memory });
      memory = choice.memory;
      return { action: choice.action };
    },
    move: async (_prompt, answer, submit) => void (await submit(answer as Choice)),
  };
}

function asBadInput(error: GatewayError): never {
  throw error.status < 500 && error.status !== 429 ? new InputError(error.message) : error;
}

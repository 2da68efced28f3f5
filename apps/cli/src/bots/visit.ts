import { Bot, isBot, readStrategy, type FaultReport } from '@cairn/arena';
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
import { games } from '@cairn/games';
import { GatewayClient } from '@cairn/client';
import { type GatewayError } from '@cairn/protocol';
import { pause } from '@cairn/service';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { patiently } from '../deployment/gateway';
import { exitOnError, onInterrupt } from '../exit';
import { HomeFolder } from '../io/home';
import { OutputFolder } from '../io/output-folder';
import { stderrFile } from '../io/record-file';
import { say, sayJson, warn } from '../io/terminal';
import { readMoveTimeout } from '../play/options';
import { sit } from './chair';
import { GatewayChair } from './gateway-chair';
import { describeFault, listFaults } from './warnings';

const LOOK_EVERY_MS = 250;

interface Options
  extends
    Partial<Record<'name' | 'moveTimeout' | 'out', string>>,
    Record<'server' | 'table' | 'strategy', string> {
  json?: boolean;
}

/** `cairn bot`: takes a seat at somebody's table, and has a strategy play it. */
export async function visit(options: Options): Promise<void> {
  const moveTimeoutMs = readMoveTimeout(options.moveTimeout);
  const gateway = new GatewayClient(options.server);
  const {
    name,
    matchId,
    game: gameName,
  } = await gateway.call('table', { name: options.table }).catch(asBadInput);
  const game = games.find(({ rules }) => rules.name === gameName);
  if (!game) throw new Error(`that table plays ${quote(gameName)}, which this Cairn does not have`);
  const strategy = readStrategy(game, options.strategy, '--strategy');
  const out = options.out ?? join('out', matchId);
  // The match's own seed is the server's secret.
  const setting = { game: gameName, seed: randomBytes(16).toString('hex'), moveTimeoutMs };
  if (isBot(strategy)) await rehearse(new Bot(strategy, game.rules, setting, 0, {}), strategy, out);
  const client = await signIn(gateway, options.name ?? `bot-${randomBytes(3).toString('hex')}`);

  const interrupted = onInterrupt();
  if (!(await waitForStart(client, name, matchId, interrupted))) return;
  const { seat, name: nickname } = await patiently(() => client.call('view', { matchId }));
  if (seat === null) throw new Error(`the table ${quote(name)} has started without this bot`);

  const folder = isBot(strategy)
    ? new OutputFolder(out, [stderrFile(seat)], new Set([stderrFile(seat)]))
    : undefined;
  const listener = {
    onStderr: exitOnError((_seat: number, text: string) => folder?.append(stderrFile(seat), text)),
    onFirstFault: (faultReport: FaultReport) => warn(describeFault(strategy, faultReport)),
  };
  const bot = folder && new Bot(strategy, game.rules, setting, seat, listener);
  interrupted.addEventListener('abort', () => bot?.dismiss());
  const chair = new GatewayChair(client, matchId, interrupted);
  try {
    await bot?.greet();
    await sit(bot ?? builtIn(game, strategy, setting.seed), chair);
  } finally {
    const { end, names = [] } = chair.last ?? {};
    await bot?.end(end && { ...end, winners: end.winners.map((winner) => names.indexOf(winner)) });
    folder?.flush();
  }

  const { end } = chair.last ?? {};
  if (!end) return warn(`the match goes on; to return to this seat, add --name ${nickname}`);
  const { status, winners, turns, text } = end;
  if (listFaults(bot?.faults)) warn(`faults of ${strategy}: ${listFaults(bot?.faults)}`);
  await (options.json
    ? sayJson({
        matchId,
        game: gameName,
        status,
        winners,
        turns,
        name: nickname,
        seat,
        faults: bot?.faults,
      })
    : say(text));
}

/** A bot that cannot start, or has nowhere to write, must not hold other people's table up. */
async function rehearse(bot: Bot, strategy: string, out: string): Promise<void> {
  const failure = await bot.greet();
  await bot.end();
  if (failure) throw new InputError(`${strategy} does not start: ${failure.cause}`);
  new OutputFolder(out, [], new Set()).flush();
}

/** A nickname's ticket is kept, so that the same bot can come back, and add to its wins. */
async function signIn(gateway: GatewayClient, name: string): Promise<GatewayClient> {
  if ([...name].length > MAX_NICKNAME_LENGTH)
    throw new InputError(`--name has at most ${MAX_NICKNAME_LENGTH} characters`);
  const tickets = new HomeFolder('bots', new URL(gateway.url).host);
  const kept = gateway.as(tickets.read(name));
  if (kept.secret && (await kept.call('ticket', {}).catch(() => undefined))) return kept;
  const { ticket } = await gateway.call('createTicket', { name }).catch(asBadInput);
  tickets.write(name, ticket);
  return gateway.as(ticket);
}

/** False if the user gives up first. */
async function waitForStart(
  client: GatewayClient,
  name: string,
  matchId: string,
  interrupted: AbortSignal,
): Promise<boolean> {
  const { name: nickname, table: lastTable } = await client.call('ticket', {});
  if (lastTable?.matchId !== matchId) await client.call('joinTable', { name });
  warn(`seated as ${nickname} at the table ${quote(name)}`);
  // Its creator may have started it already.
  await client
    .call('ready', { name })
    .catch(
      (error: GatewayError) =>
        /^(TABLE_RUNNING|NO_SUCH_TABLE)$/.test(error.refused) || Promise.reject(error),
    );
  for (; !interrupted.aborted; await pause(LOOK_EVERY_MS, interrupted)) {
    const hasBegun = await patiently(() => client.call('match', { matchId })).then(
      Boolean,
      () => false,
    );
    if (hasBegun) return true;
    await patiently(() => client.call('table', { name }));
  }
  await client.call('leaveTable', { name });
  return false;
}

function builtIn(
  { rules, strategies }: Game,
  name: string,
  seed: string,
): Pick<Bot, 'ask' | 'move'> {
  let memory: unknown;
  return {
    async ask(prompt: Prompt) {
      const choice: Choice = choose(rules, strategies.get(name)!, strategyKey(seed), {
        ...prompt,
        memory,
      });
      memory = choice.memory;
      return { action: choice.action };
    },
    move: async (_prompt, answer, submit) => void (await submit(answer as Choice)),
  };
}

function asBadInput(error: GatewayError): never {
  throw error.status < 500 && error.status !== 429 ? new InputError(error.message) : error;
}

import {
  freshParticulars,
  hasChoice,
  headerFor,
  InputError,
  matchParameters,
  OWN_BOT,
  strategyNamed,
  type Header,
} from '@cairn/engine';
import { GatewayError } from '@cairn/protocol';
import {
  countWorkers,
  listMatches,
  readHeader,
  readLog,
  readStatus,
  stopMatch,
} from '@cairn/store';
import { newSecret, type Caller } from './caller';
import { asOwner, notOwner, standingIn, type Office, type Operations } from './office';
import { planOrder, startMatch } from './orders';

export const matchOperations: Operations<
  'games' | 'status' | 'matches' | 'createMatch' | 'match' | 'stop' | 'header' | 'log'
> = {
  games: async ({ games }) => ({
    games: games.map((game) => ({
      name: game.rules.name,
      description: game.command.description,
      options: matchParameters(game),
      strategies: [...game.strategies.keys()],
      hasTables: hasChoice(game),
      hasClasses: game.forClass !== undefined,
    })),
  }),

  status: ({ redis, queues }) => readStatus(redis, queues),
  matches: async ({ redis }, { latest }) => ({ matches: await listMatches(redis, latest) }),

  async createMatch(office, { strategies, seed, paceMs, open, ...order }, caller) {
    const { game, plan, warnings } = await planOrder(office, order, caller);
    const fresh = freshParticulars(game, new Date().toISOString());
    const header = headerFor(game, plan, {
      matchId: fresh.matchId,
      seed: seed ?? plan.seed ?? fresh.seed,
      strategies: strategies?.map((name) =>
        name === OWN_BOT && hasChoice(game) ? name : strategyNamed(game, name, 'strategies'),
      ),
    });
    const tickets = header.seats.map(({ strategy }) =>
      strategy === OWN_BOT ? newSecret('ticket') : undefined,
    );
    if (open && tickets.some(Boolean))
      throw new InputError('only a match of built-in strategies may be open');
    const key = newSecret('key');
    const maxLive = office.settings.maxLiveMatches;
    await startMatch(office, game, header, {
      paceMs,
      kind: open ? 'open' : 'plain',
      access: { owners: [key.hash], tickets: tickets.map((ticket) => ticket?.hash) },
      maxLive,
    });
    const secrets = tickets.some(Boolean)
      ? tickets.map((ticket) => ticket?.secret ?? null)
      : undefined;
    return { matchId: header.matchId, key: key.secret, warnings, tickets: secrets };
  },

  async match(office, { matchId }, caller) {
    const { summary } = await standingIn(office, matchId, caller);
    return { ...summary, workers: await countWorkers(office.redis, matchId) };
  },

  async stop(office, { matchId }, caller) {
    await asOwner(office, matchId, caller);
    const stopped = await stopMatch(office.redis, matchId, office.settings.retainMs);
    return { ...(await asOwner(office, matchId, caller)), stopped };
  },

  async header(office, { matchId }, caller) {
    await office.rates.count('heavy', caller.address);
    await mayExport(office, matchId, caller);
    return headerOf(office, matchId);
  },

  async log(office, { matchId, after }, caller) {
    await mayExport(office, matchId, caller);
    const { entries, more } = await readLog(office.redis, matchId, after);
    return { entries, more };
  },
};

/** A record has the seed and every secret move, so not even its owner may have it early. */
export async function mayExport(
  office: Office,
  matchId: string,
  caller: Caller,
): Promise<{ hasEnded: boolean }> {
  const { summary, isOwner } = await standingIn(office, matchId, caller);
  if (summary.kind === 'class' && !isOwner) throw notOwner();
  const hasEnded = summary.status !== 'running';
  if (hasEnded || summary.kind === 'open') return { hasEnded };
  throw new GatewayError(
    'NOT_ENDED',
    `${matchId} is still running, and its record is private until it ends`,
  );
}

export async function headerOf({ redis }: Office, matchId: string): Promise<Header> {
  const header = await readHeader(redis, matchId);
  if (header) return header;
  throw new GatewayError('NO_SUCH_MATCH', `there is no match ${matchId}`);
}

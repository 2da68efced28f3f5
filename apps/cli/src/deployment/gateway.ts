import { isBot } from '@cairn/arena';
import { InputError, OWN_BOT, parameterName } from '@cairn/engine';
import { GatewayClient } from '@cairn/client';
import { GatewayError, type MatchInput } from '@cairn/protocol';
import { pause } from '@cairn/service';
import { GatewayChair } from '../bots/gateway-chair';
import { HomeFolder } from '../io/home';
import type { Deployment } from './deployment';

const RETRY_AFTER_MS = 500;
const MAX_MATCHES_LISTED = 1000;

/** A deployment through its gateway. The owner key of each match that is created is kept in the user's home. */
export async function throughGateway(url: string, token: string | undefined): Promise<Deployment> {
  const client = new GatewayClient(url, token);
  await client.call('games', {});
  const keys = new HomeFolder('keys');
  let seatTickets: (string | null)[] = [];
  const asOwner = (matchId: string): GatewayClient => client.as(keys.read(matchId) ?? token);
  const readHeader: Deployment['header'] = (matchId) =>
    patiently(() => asOwner(matchId).call('header', { matchId }));

  return {
    name: client.url,
    readEveryMs: 100,
    status: () => client.call('status', {}),
    matches: async () => (await client.call('matches', { latest: MAX_MATCHES_LISTED })).matches,

    match: (matchId) =>
      patiently(() => client.call('match', { matchId })).catch((error: GatewayError) =>
        error.refused === 'NO_SUCH_MATCH' ? undefined : Promise.reject(error),
      ),

    header: readHeader,
    // A match with users' bots is not open, so its whole log comes at its end.
    log: (matchId, after) =>
      patiently(() => asOwner(matchId).call('log', { matchId, after })).catch(
        (error: GatewayError) =>
          error.refused === 'NOT_ENDED' ? { entries: [], more: false } : Promise.reject(error),
      ),

    async book({ game, header, given, read, paceMs }) {
      const names = game.command.parameters.map(({ syntax }) => parameterName(syntax));
      const options = Object.fromEntries(
        names.map((name) => [name, given[name]]),
      ) as MatchInput['options'];
      const strategies = header.seats.map(({ strategy }) => (isBot(strategy) ? OWN_BOT : strategy));
      const order = {
        game: game.rules.name,
        options,
        ...read,
        strategies,
        seed: header.seed,
        paceMs,
        open: !strategies.includes(OWN_BOT),
      };
      const { matchId, key, tickets } = await client
        .call('createMatch', order)
        .catch((error: GatewayError) => {
          throw [400, 413].includes(error.status) ? new InputError(error.message) : error;
        });
      keys.write(matchId, key);
      seatTickets = tickets ?? [];
      return tickets ? { ...header, matchId } : readHeader(matchId);
    },

    begin: async () => undefined,
    chair: (_booking, { header }, seat, over) =>
      new GatewayChair(client.as(seatTickets[seat]!), header.matchId, over),
    stop: async (matchId) => (await asOwner(matchId).call('stop', { matchId })).stopped,
    close: () => undefined,
  };
}

/** Outlasts a gateway that is being replaced. */
export async function patiently<Answer>(ask: () => Promise<Answer>): Promise<Answer> {
  for (;;) {
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof GatewayError && error.isRetryable)) throw error;
      await pause(RETRY_AFTER_MS);
    }
  }
}

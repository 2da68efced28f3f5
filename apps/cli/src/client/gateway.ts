import { InputError, OWN_BOT } from '@cairn/engine';
import { GatewayClient } from '@cairn/client';
import { GatewayError, type MatchInput } from '@cairn/protocol';
import { pause } from '@cairn/service';
import { HomeFolder } from '../io/home';
import type { DeploymentClient } from './client';
import { GatewaySeat } from './gateway-seat';

const RETRY_AFTER_MS = 500;
const MAX_MATCHES_LISTED = 1000;

/** Connects through a gateway. The owner key of each new match is saved in the user's home folder. */
export async function connectToGateway(
  url: string,
  token: string | undefined,
): Promise<DeploymentClient> {
  const client = new GatewayClient(url, token);
  await client.call('games', {});
  const keys = new HomeFolder('keys');
  let seatTickets: (string | null)[] = [];
  const asOwner = (matchId: string): GatewayClient => client.as(keys.read(matchId) ?? token);
  const readHeader: DeploymentClient['header'] = (matchId) =>
    withRetries(() => asOwner(matchId).call('header', { matchId }));

  return {
    name: client.url,
    pollEveryMs: 100,
    status: () => client.call('status', {}),
    matches: async () => (await client.call('matches', { latest: MAX_MATCHES_LISTED })).matches,

    match: (matchId) =>
      withRetries(() => client.call('match', { matchId })).catch((error: GatewayError) =>
        error.refused === 'NO_SUCH_MATCH' ? undefined : Promise.reject(error),
      ),

    header: readHeader,
    // A match with users' bots has hidden state, so the gateway gives out its log only when it ends.
    log: (matchId, after) =>
      withRetries(() => asOwner(matchId).call('log', { matchId, after })).catch(
        (error: GatewayError) =>
          error.refused === 'NOT_ENDED' ? { entries: [], more: false } : Promise.reject(error),
      ),

    async prepare({ game, header, options, files, answers, paceMs }) {
      const strategies = header.seats.map(({ strategy }) =>
        game.strategies.has(strategy) ? strategy : OWN_BOT,
      );
      const body = {
        game: game.name,
        gameVersion: game.codeHash ? game.version : undefined,
        options: options as MatchInput['options'],
        files,
        answers,
        strategies,
        seed: header.seed,
        paceMs,
        open: !strategies.includes(OWN_BOT),
      };
      const { matchId, key, tickets } = await client
        .call('createMatch', body)
        .catch((error: GatewayError) => {
          throw [400, 413].includes(error.status) ? new InputError(error.message) : error;
        });
      keys.write(matchId, key);
      seatTickets = tickets ?? [];
      return tickets ? { ...header, matchId } : readHeader(matchId);
    },

    start: async () => undefined,
    seat: ({ onNews }, { header }, seat, ended) =>
      new GatewaySeat(
        client.as(seatTickets[seat]!),
        header.matchId,
        ended,
        onNews && (({ news }) => onNews(seat, news)),
      ),
    stop: async (matchId) => (await asOwner(matchId).call('stop', { matchId })).stopped,
    close: () => undefined,
  };
}

/** Repeats a call for as long as it fails with a retryable error, as it does while a gateway restarts. */
export async function withRetries<Answer>(call: () => Promise<Answer>): Promise<Answer> {
  for (;;) {
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof GatewayError && error.isRetryable)) throw error;
      await pause(RETRY_AFTER_MS);
    }
  }
}

import { grouped, quote, readName } from '@cairn/engine';
import { GatewayError } from '@cairn/protocol';
import { issueTicket, listSeen, MAX_TICKETS, readLastTable, readLeaderboard } from '@cairn/store';
import { newSecret } from './caller';
import type { Operations } from './context';
import { requirePlayer } from './permissions';

const SEEN_WITHIN_MS = 600_000;
const MAX_PLAYERS_LISTED = 1000;

export const ticketOperations: Operations<'createTicket' | 'ticket' | 'players' | 'leaderboard'> = {
  createTicket: ({ redis, rates }, input, { address }) =>
    rates.countSuccess('names', address, async () => {
      const name = readName(input.name, 'a nickname');
      const { secret, hash } = newSecret('ticket');
      const answer = await issueTicket(redis, hash, name);
      if (answer === 'ISSUED') return { name, ticket: secret };
      throw new GatewayError(
        answer,
        answer === 'NAME_TAKEN'
          ? `somebody has the nickname ${quote(name)}`
          : `the limit is ${grouped(MAX_TICKETS)} tickets`,
      );
    }),

  async ticket(context, _input, caller) {
    const { name, hash } = await requirePlayer(context, caller);
    return { name, table: await readLastTable(context.redis, hash) };
  },

  players: async ({ redis }) => ({
    players: await listSeen(redis, Date.now() - SEEN_WITHIN_MS, MAX_PLAYERS_LISTED),
  }),
  leaderboard: async ({ redis }, { top }) => ({ players: await readLeaderboard(redis, top) }),
};

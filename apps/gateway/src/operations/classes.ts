import { foldName, freshParticulars, headerFor, InputError, quote, readName } from '@cairn/engine';
import { GatewayError, type OutputOf } from '@cairn/protocol';
import {
  claimCode,
  findClass,
  MATCH_LIFE_MS,
  readCode,
  readRole,
  readSummary,
  useTicket,
} from '@cairn/store';
import { randomInt } from 'node:crypto';
import type { Feed } from '../feeds/feed';
import { newSecret, type Caller } from './caller';
import { submit } from './letters';
import { asOwner, type Office, type Operations } from './office';
import { planOrder, startMatch } from './orders';

/** None that is easily taken for another, and no vowel, so that no code is a word. */
const CODE_LETTERS = 'BCDFGHJKMNPQRSTVWXYZ23456789';
const CODE_LENGTH = 8;

export const classOperations: Operations<
  'createClass' | 'joinClass' | 'classOf' | 'steerRound' | 'removeStudent'
> = {
  async createClass(office, order, caller) {
    const { game, plan } = await planOrder(office, order, caller);
    if (!game.forClass) throw new InputError(`${game.rules.name} has no class tables`);
    if ('players' in order.options)
      throw new InputError('a class takes whoever joins; leave out the number of players');
    const header = headerFor(
      game,
      { config: game.forClass(plan.config), names: [] },
      freshParticulars(game, new Date().toISOString()),
    );
    const key = newSecret('key');
    let code: string;
    do
      code = Array.from(
        { length: CODE_LENGTH },
        () => CODE_LETTERS[randomInt(CODE_LETTERS.length)],
      ).join('');
    while (!(await claimCode(office.redis, code, header.matchId, MATCH_LIFE_MS)));
    const hasTicket = caller.hash && (await useTicket(office.redis, caller.hash));
    await startMatch(office, game, header, {
      kind: 'class',
      access: { owners: hasTicket ? [key.hash, caller.hash!] : [key.hash], code },
      maxLive: office.settings.maxLiveMatches,
    });
    return { ...invitation(office, header.matchId, code), key: key.secret };
  },

  async joinClass(office, input, { address }) {
    const { redis, rates, feeds } = office;
    const name = readName(input.name);
    const matchId = await findClass(redis, input.code.toUpperCase().replace(/[\s-]/g, ''));
    if (!matchId || (await readSummary(redis, matchId))?.status !== 'running')
      throw new GatewayError(
        'NO_SUCH_CLASS',
        `no class is meeting under the code ${quote(input.code)}`,
      );
    await rates.count('names', address);

    const { secret, hash } = newSecret('ticket');
    const isSeated = async (): Promise<boolean> =>
      (await readRole(redis, matchId, hash)).seat !== undefined;
    await submit(
      office,
      await feeds.get(matchId),
      { kind: 'join', name, ticketHash: hash },
      isSeated,
    );
    return { matchId, name, ticket: secret };
  },

  async classOf(office, { matchId }, caller) {
    await ownClass(office, matchId, caller);
    return invitation(office, matchId, (await readCode(office.redis, matchId)) ?? '');
  },

  async steerRound(office, { matchId, kind }, caller) {
    const feed = await ownClass(office, matchId, caller);
    const { phase } = feed.replica.match;
    await submit(office, feed, { kind, phase }, () => feed.replica.match.phase > phase);
    return {};
  },

  async removeStudent(office, { matchId, name }, caller) {
    const feed = await ownClass(office, matchId, caller);
    const seat = feed.replica.match.names.map(foldName).indexOf(foldName(name));
    if (seat < 0)
      throw new GatewayError('NO_SUCH_SEAT', `nobody in this class is called ${quote(name)}`);
    await submit(office, feed, { kind: 'leave', seat }, () => feed.replica.left.has(seat));
    return {};
  },
};

/** The owner of an ordinary table has no say in its rounds, and cannot put a rival out. */
async function ownClass(office: Office, matchId: string, caller: Caller): Promise<Feed> {
  if ((await asOwner(office, matchId, caller)).kind === 'class') return office.feeds.get(matchId);
  throw new GatewayError('NOT_A_CLASS', `${matchId} is not a class`);
}

function invitation(
  { settings: { publicUrl } }: Office,
  matchId: string,
  code: string,
): OutputOf<'classOf'> {
  return { matchId, code, link: publicUrl && `${publicUrl}/j/${code}` };
}

import { foldName, quote, readName } from '@cairn/engine';
import { GatewayError, type OutputOf } from '@cairn/protocol';
import { findClass, readCode, readRole, readSummary } from '@cairn/store';
import { requireOwner, checkMayCreate, ticketOf } from '../api/permissions';
import { hasSmallFiles } from '../creation/creator';
import type { Feed } from '../feeds/feed';
import { newSecret, type Caller } from '../api/caller';
import { sendToReferee } from '../api/send-to-referee';
import { withRoomForMatch } from './stop-unused';
import type { ApiContext, Operations } from '../api/context';

/** Normalises a join code that a student typed. */
export function classCode(typed: string): string {
  return typed.toUpperCase().replace(/[\s-]/g, '');
}

export const classOperations: Operations<
  'createClass' | 'joinClass' | 'classOf' | 'steerRound' | 'removeStudent'
> = {
  async createClass(context, input, caller) {
    checkMayCreate(context, input, caller);
    const key = newSecret('key');
    const ticket = await ticketOf(context, caller);
    const owners = ticket ? [key.hash, ticket.hash] : [key.hash];
    const { matchId, code } = await withRoomForMatch(context, 'class', () =>
      context.creator.run('createClass', { input, owners }, { isSmall: hasSmallFiles(input) }),
    );
    context.log.info({ matchId, kind: 'class' }, 'created the match');
    return { ...invitation(context, matchId, code), key: key.secret };
  },

  async joinClass(context, input, { address }) {
    const { redis, rates, feeds } = context;
    const name = readName(input.name);
    const matchId = await findClass(redis, classCode(input.code));
    if (!matchId || (await readSummary(redis, matchId))?.status !== 'running')
      throw new GatewayError('NO_SUCH_CLASS', `no running class has the code ${quote(input.code)}`);

    const { secret, hash } = newSecret('ticket');
    const isSeated = async (): Promise<boolean> =>
      (await readRole(redis, matchId, hash)).seat !== undefined;
    const feed = await feeds.get(matchId);
    // Refusing here keeps repeated tries out of the inbox, where they would delay moves.
    const taken = feed.replica.match.refuseName(name);
    if (taken) throw new GatewayError(taken.rule, taken.reason);
    await rates.countSuccess('names', `${matchId} at ${address}`, () =>
      sendToReferee(context, feed, { kind: 'join', name, ticketHash: hash }, isSeated),
    );
    return { matchId, name, ticket: secret };
  },

  async classOf(context, { matchId }, caller) {
    await requireOwnClass(context, matchId, caller);
    return invitation(context, matchId, (await readCode(context.redis, matchId)) ?? '');
  },

  async steerRound(context, { matchId, kind }, caller) {
    const feed = await requireOwnClass(context, matchId, caller);
    const { phase } = feed.replica.match;
    await sendToReferee(context, feed, { kind, phase }, () => feed.replica.match.phase > phase);
    return {};
  },

  async removeStudent(context, { matchId, name }, caller) {
    const feed = await requireOwnClass(context, matchId, caller);
    const seat = feed.replica.match.names.map(foldName).lastIndexOf(foldName(name));
    if (seat < 0)
      throw new GatewayError('NO_SUCH_SEAT', `nobody in this class is called ${quote(name)}`);
    await sendToReferee(context, feed, { kind: 'leave', seat }, () => feed.replica.left.has(seat));
    return {};
  },
};

/** Only a class's owner controls rounds and removes players. A table's owner may not remove a rival. */
async function requireOwnClass(
  context: ApiContext,
  matchId: string,
  caller: Caller,
): Promise<Feed> {
  if ((await requireOwner(context, matchId, caller)).kind === 'class')
    return context.feeds.get(matchId);
  throw new GatewayError('NOT_A_CLASS', `${matchId} is not a class`);
}

function invitation(
  { settings: { publicUrl } }: ApiContext,
  matchId: string,
  code: string,
): OutputOf<'classOf'> {
  return { matchId, code, link: publicUrl && `${publicUrl}/j/${code}` };
}

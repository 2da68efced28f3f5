import { counted, type Match, type Seat } from '@cairn/engine';
import type { Roster } from '@cairn/games';
import { GatewayError } from '@cairn/protocol';
import { readSummaries } from '@cairn/store';
import type { ApiContext } from '../api/context';
import { gameForNewMatch } from '../creation/choose-game';
import type { Feed } from '../feeds/feed';
import { settleGroup } from './group-results';
import { createGroups, groupsOf, openRoundOf, rosterOf, type Group } from './groups';

/** Throws if a group is still playing, or if the services cannot play the class's game now. */
export async function checkMayOpen(context: ApiContext, match: Match<Roster>): Promise<void> {
  await createGroups(context, match);
  const ids = openGroupsOf(match).map(({ matchId }) => matchId);
  const summaries = await readSummaries(context.redis, ids);
  const running = summaries.filter(({ status }) => status === 'running').length;
  if (running > 0)
    throw new GatewayError(
      'ROUND_IS_OPEN',
      `the round is still being played in ${counted(running, 'group')}; close it first`,
    );
  await gameForNewMatch(context, match.state.config.input);
}

/** Starts the matches of a round that has just opened, or stops those of one that has just closed. */
export async function settleRounds(context: ApiContext, match: Match<Roster>): Promise<void> {
  if (openRoundOf(match)) return createGroups(context, match);
  for (const group of groupsOf(match, match.state.rounds.length))
    await settleGroup(context, match, group);
}

/** Takes a student who has left a class out of their group's match, if the class has groups. */
export async function releaseSeatOf(context: ApiContext, feed: Feed, seat: Seat): Promise<void> {
  const match = rosterOf(feed);
  const group = match && openGroupsOf(match).find(({ students }) => students.includes(seat));
  // The match may have ended. After any other failure, the next read of the progress tries again.
  if (group) await releaseSeats(context, match, group).catch(() => undefined);
}

/** Students who are no longer in the class leave their group's match too, so that nobody waits for them. */
export async function releaseSeats(
  context: ApiContext,
  match: Match<Roster>,
  { matchId, students }: Group,
): Promise<void> {
  const feed = await context.feeds.get(matchId);
  for (const [place, seat] of students.entries())
    if (match.left.has(seat) && !feed.replica.left.has(place))
      await feed.mode.sendLeave(context, feed, place);
}

function openGroupsOf(match: Match<Roster>): Group[] {
  return groupsOf(match, openRoundOf(match) ?? 0);
}

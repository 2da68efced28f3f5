import type { Match, Seat } from '@cairn/engine';
import { classIdOf, groupMatchId, roster, type Roster } from '@cairn/games';
import { GatewayError } from '@cairn/protocol';
import { readAccess, readSummary } from '@cairn/store';
import { hashOf } from '../api/caller';
import type { ApiContext } from '../api/context';
import { planMatch } from '../creation/plan';
import { startMatch } from '../creation/start';
import type { Feed } from '../feeds/feed';
import { gameOf } from '../feeds/match-loader';
import { modeOf } from '../game-modes';
import { groupHeader } from './group-headers';

/** One group of one round. Both are numbered from 1. */
export interface Group {
  matchId: string;
  round: number;
  number: number;
  /** The students' seats in the class, in the order of their seats in the group's match. */
  students: Seat[];
}

/** For each copy of a class: the round whose matches this gateway has created, or is creating. */
const creations = new WeakMap<Match<Roster>, { round: number; done: Promise<void> }>();

/** The roster of a class, if it plays in groups. */
export function rosterOf({ game, replica }: Feed): Match<Roster> | undefined {
  return game === roster ? (replica.match as Match<Roster>) : undefined;
}

export function groupsOf({ header, state }: Match<Roster>, round: number): Group[] {
  return (state.rounds[round - 1]?.groups ?? []).map((students, at) => ({
    matchId: groupMatchId(header.matchId, round, at + 1),
    round,
    number: at + 1,
    students,
  }));
}

/** The round whose groups may play now, if there is one. */
export function openRoundOf({ state, end }: Match<Roster>): number | undefined {
  return state.isOpen && !end ? state.rounds.length : undefined;
}

/**
 * Creates the matches that the open round lacks. Their ids, seeds and seats follow from the class's
 * log, so any number of gateways may do this at once, and one may finish what another began.
 */
export async function createGroups(context: ApiContext, match: Match<Roster>): Promise<void> {
  const round = openRoundOf(match);
  if (round === undefined) return;
  if (creations.get(match)?.round !== round) {
    const done = createMissing(context, match, round);
    creations.set(match, { round, done });
    done.catch(() => creations.delete(match));
  }
  await creations.get(match)!.done;
}

/** A student may ask for a group's match before it exists, or after the gateway that was creating it has died. */
export async function createIfMissingGroup(context: ApiContext, matchId: string): Promise<void> {
  const classId = classIdOf(matchId);
  if (!classId || (await readSummary(context.redis, matchId))) return;
  const match = rosterOf(await context.feeds.get(classId));
  if (!match) return;
  await createGroups(context, match).catch(async (error: unknown) => {
    // The error may be about another group.
    if (!(await readSummary(context.redis, matchId))) throw error;
  });
}

async function createMissing(
  context: ApiContext,
  match: Match<Roster>,
  round: number,
): Promise<void> {
  const { redis, settings, loader, games } = context;
  const { header, names, state } = match;
  const { input, moveTimeoutMs, groupSize } = state.config;
  const [summary, { owners, tickets }, game] = await Promise.all([
    readSummary(redis, header.matchId),
    readAccess(redis, header.matchId),
    gameOf(games, input),
  ]);
  // A match that is missing from so old a round has ended and expired.
  const openedAtMs = (summary?.createdAtMs ?? 0) + state.rounds[round - 1]!.atMs;
  if (Date.now() - openedAtMs > settings.retainMs) return;
  const { plan } = await planMatch(game, input);
  if (plan.names.length !== groupSize)
    throw new GatewayError(
      'GAME_CHANGED',
      `${game.name} no longer seats ${groupSize} with this class's options; open a new class`,
    );

  const errors: unknown[] = [];
  for (const { matchId, students } of groupsOf(match, round)) {
    if (openRoundOf(match) !== round) break;
    if (await readSummary(redis, matchId)) continue;
    await loader.executors.people.slices.next();
    // A hash, so that one group's record tells nothing about another's cards.
    const seed = hashOf(`${header.seed} ${matchId}`);
    const group = { matchId, seed, students: students.map((seat) => names[seat]!) };
    await startMatch(context, game, groupHeader(game, plan, group), {
      kind: 'group',
      access: { owners, tickets: students.map((seat) => tickets[seat]) },
      paceMs: modeOf(game).tablePaceMs,
      moveTimeoutMs,
    }).catch((error: unknown) => errors.push(error));
  }
  if (errors.length > 0) throw errors[0];
}

import type { Match } from '@cairn/engine';
import type { Roster } from '@cairn/games';
import { GatewayError, type GroupProgress, type OutputOf } from '@cairn/protocol';
import pLimit from 'p-limit';
import type { ApiContext } from '../api/context';
import { readResult, settleGroup, type GroupResult } from './group-results';
import { createGroups, groupsOf, type Group } from './groups';
import { releaseSeats } from './steer-groups';

const GROUPS_READ_AT_ONCE = 16;

/** For each copy of a class, by match id. A result never changes, so each match is replayed once. */
const results = new WeakMap<Match<Roster>, Map<string, GroupResult>>();

/** How far each group of the latest round has got, and each student's total over all rounds. */
export async function readProgress(
  context: ApiContext,
  match: Match<Roster>,
): Promise<OutputOf<'groups'>> {
  const { state, names } = match;
  const round = state.rounds.length;
  const groups = state.rounds.flatMap((_, at) => groupsOf(match, at + 1));
  const problem = await createGroups(context, match).then(() => undefined, explain);
  const limit = pLimit(GROUPS_READ_AT_ONCE);
  const read = await Promise.all(groups.map((group) => limit(readGroup, context, match, group)));

  const totals = new Map(
    state.playing.map((seat) => [seat, { name: names[seat]!, score: 0, rounds: 0 }]),
  );
  for (const [at, { students }] of groups.entries()) {
    for (const [place, seat] of students.entries()) {
      const [total, { score }] = [totals.get(seat), read[at]!.players[place]!];
      if (!total || score === undefined) continue;
      total.score += score;
      total.rounds++;
    }
  }
  return {
    round,
    groups: read.filter((_, at) => groups[at]!.round === round),
    totals: [...totals.values()]
      .filter(({ rounds }) => rounds > 0)
      .sort((one, other) => other.score - one.score),
    problem,
  };
}

/** The other groups are still shown if some cannot start. */
function explain(error: unknown): string {
  return error instanceof GatewayError ? error.message : 'the game could not be set up';
}

async function readGroup(
  context: ApiContext,
  match: Match<Roster>,
  group: Group,
): Promise<GroupProgress> {
  const { matchId, number, students } = group;
  const known = results.get(match) ?? new Map<string, GroupResult>();
  results.set(match, known);
  if (!known.has(matchId)) {
    const summary = await settleGroup(context, match, group);
    if (summary?.status === 'running') return readRunning(context, match, group);
    if (!summary) {
      const players = students.map((seat) => ({ name: match.names[seat]!, isBot: false }));
      return { matchId, number, status: 'missing', turns: 0, players };
    }
    known.set(matchId, await readResult(context, matchId));
  }
  const { status, turns, names, scores } = known.get(matchId)!;
  const players = names.map((name, seat) => ({
    name,
    isBot: seat >= students.length,
    score: scores?.[seat],
  }));
  return { matchId, number, status, turns, players };
}

/** It gives no scores, since they may reveal secrets until the match ends. */
async function readRunning(
  context: ApiContext,
  match: Match<Roster>,
  group: Group,
): Promise<GroupProgress> {
  const { matchId, number, students } = group;
  const { replica } = await context.feeds.get(matchId);
  const now = replica.unlessBroken(() => ({
    waiting: replica.waiting,
    turns: replica.match.turns,
  }));
  if (students.some((seat, place) => match.left.has(seat) && !replica.left.has(place)))
    // The next read tries again, so the progress need not wait for a referee.
    releaseSeats(context, match, group).catch(() => undefined);
  const players = replica.match.names.map((name, seat) => ({
    name,
    isBot: seat >= students.length,
    isToMove: now?.waiting.has(seat),
  }));
  return { matchId, number, status: 'running', turns: now?.turns ?? 0, players };
}

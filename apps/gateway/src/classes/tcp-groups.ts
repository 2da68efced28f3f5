import { counted, listNames } from '@cairn/engine';
import type { Roster } from '@cairn/games';
import type { GroupProgress, LineReply, OutputOf, Update } from '@cairn/protocol';
import { table } from '@cairn/terminal';
import type { Caller } from '../api/caller';
import type { HostNotes, Session } from '../transports/tcp/session';

/**
 * Follows a class that plays in groups. A student is taken to their group's match in each round, and
 * back here when it ends. `played` is the match that they have just come from.
 */
export function followRoster(
  session: Session,
  classId: string,
  caller: Caller,
  { after, hostNotes, played }: { after: number; hostNotes?: HostNotes; played?: string },
): Promise<void> {
  return session.follow(classId, caller, after, {
    hostNotes,
    format: formatRoster,
    next(update) {
      const { group, isOpen } = viewOf(update);
      if (!group || !isOpen || group.matchId === played || update.dismissed || update.end)
        return undefined;
      const back = (): Promise<void> =>
        followRoster(session, classId, caller, { after: update.seq, played: group.matchId });
      return () => session.follow(group.matchId, caller, 0, { next: ({ end }) => end && back });
    },
  });
}

const viewOf = ({ view }: Update): Roster['view'] => view as unknown as Roster['view'];

function formatRoster(update: Update, last: Update | undefined): LineReply[] {
  const { news, end, seat } = update;
  const { group, isOpen } = viewOf(update);
  const replies = news.map(({ text = '' }): LineReply => ({ type: 'news', text }));
  if (end) return [...replies, { type: 'end', text: end.text }];
  if (seat !== null && !last && isOpen && !group)
    replies.push({ type: 'wait', text: 'This round began without you. You play in the next one.' });
  return replies;
}

/** The answer to the host's command `groups`. */
export function formatProgress({ round, groups, totals, problem }: OutputOf<'groups'>): string {
  if (round === 0) return 'No round has begun.';
  const rows = groups.map((group) => [group.number, group.status, describePlayers(group)]);
  const scores = totals.map(({ name, score, rounds }) => [
    name,
    rounded(score),
    counted(rounds, 'round'),
  ]);
  return [
    `Round ${round}`,
    table([['GROUP', 'STATUS', 'PLAYERS'], ...rows]),
    scores.length > 0 && table([['STUDENT', 'TOTAL', 'FROM'], ...scores]),
    problem,
  ]
    .filter(Boolean)
    .join('\n');
}

const rounded = (score: number): number => Number(score.toFixed(2));

function describePlayers({ players }: GroupProgress): string {
  return players
    .map(({ name, score, isToMove }) => {
      const detail = score === undefined ? isToMove && 'to move' : String(rounded(score));
      return `${listNames([name])}${detail ? ` (${detail})` : ''}`;
    })
    .join(', ');
}

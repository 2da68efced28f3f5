import type { Announcement } from '@cairn/protocol';
import { createHash } from 'node:crypto';

/**
 * Says which referee should hold each match, by rendezvous hashing: every referee computes the same answer, and
 * when one comes or goes, only its own share of the matches moves. It is only a preference, and leases give the safety.
 */
export class Assignment {
  private referees: string[];
  private readonly known = new Map<string, boolean>();

  constructor(private readonly ownId: string) {
    this.referees = [ownId];
  }

  /** Takes the running services. Matches are shared only with referees that have the same release and games. */
  update(services: readonly Announcement[], liveMatchIds: ReadonlySet<string>): void {
    const kindOf = ({ role, version, games = [] }: Announcement): string =>
      [role, version, ...games.map(({ codeHash }) => codeHash).sort()].join();
    const own = services.find(({ id }) => id === this.ownId);
    const peers = own ? services.filter((each) => kindOf(each) === kindOf(own)) : [];
    const referees = own ? peers.map(({ id }) => id) : [this.ownId];
    if (referees.join() !== this.referees.join()) this.known.clear();
    for (const matchId of this.known.keys())
      if (!liveMatchIds.has(matchId)) this.known.delete(matchId);
    this.referees = referees;
  }

  isOwn(matchId: string): boolean {
    if (this.referees.length === 1) return true;
    if (!this.known.has(matchId)) {
      const weight = (id: string): string =>
        createHash('sha1').update(`${id} ${matchId}`).digest('hex');
      const own = weight(this.ownId);
      this.known.set(
        matchId,
        this.referees.every((id) => weight(id) <= own),
      );
    }
    return this.known.get(matchId)!;
  }
}

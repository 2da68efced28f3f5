import { foldName } from '@cairn/engine';
import * as z from 'zod';
import { HomeFolder } from '../io/home';
import { isOtherProcess } from '../io/processes';

const identitySchema = z.object({
  /** Empty for somebody who is only in a class. */
  name: z.string(),
  /** The line that proves the nickname, and the line that leads back to where they were. */
  ticketLine: z.string(),
  comeBack: z.string(),
  /** The process that is using it. */
  pid: z.int(),
});
export type Identity = Omit<z.infer<typeof identitySchema>, 'pid'>;

export const NOBODY: Identity = { name: '', ticketLine: '', comeBack: '' };

/** Who the user has been at one server. Several terminals on one account can be several players. */
export class Identities {
  private readonly folder: HomeFolder;

  constructor(host: string, port: number) {
    this.folder = new HomeFolder('tickets', `${host.toLowerCase()}_${port}`);
  }

  /** Those that no other terminal is using now, the last used first. */
  free(): Identity[] {
    return this.all().filter(({ pid }) => !isOtherProcess(pid));
  }

  named(name: string): Identity | undefined {
    return this.all().find((each) => each.name !== '' && foldName(each.name) === foldName(name));
  }

  /** With a `pid` of 0, it is free for any terminal. */
  keep(identity: Identity, pid = process.pid): void {
    if (identity.comeBack !== '')
      this.folder.write(keyOf(identity), JSON.stringify({ ...identity, pid }));
    // A class's key is wanted again after the class, by `cairn export`.
    const [, matchId, key] = /^resume (\S+) (key_\S+)$/.exec(identity.comeBack) ?? [];
    if (matchId && key) new HomeFolder('keys').write(matchId, key);
  }

  forget(identity: Identity): void {
    if (identity.comeBack !== '') this.folder.remove(keyOf(identity));
  }

  private all(): z.infer<typeof identitySchema>[] {
    return this.folder.readAll().flatMap((text) => {
      try {
        return identitySchema.parse(JSON.parse(text));
      } catch {
        return [];
      }
    });
  }
}

function keyOf({ name, comeBack }: Identity): string {
  return foldName(name) || comeBack.slice(-8);
}

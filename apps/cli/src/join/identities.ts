import { foldName } from '@cairn/engine';
import * as z from 'zod';
import { HomeFolder } from '../io/home';
import { isOtherProcess } from '../io/processes';

const identitySchema = z.object({
  /** The nickname. It is empty for somebody who has only joined a class. */
  name: z.string(),
  /** The line that signs in with the nickname. */
  ticketLine: z.string(),
  /** The line that returns the user to their table or match. */
  comeBack: z.string(),
  /** The process that is using this identity. */
  pid: z.int(),
});
export type Identity = Omit<z.infer<typeof identitySchema>, 'pid'>;

export const NOBODY: Identity = { name: '', ticketLine: '', comeBack: '' };

/** The identities that the user has had on one server. Each terminal can be a different player. */
export class Identities {
  private readonly folder: HomeFolder;

  constructor(host: string, port: number) {
    this.folder = new HomeFolder('tickets', `${host.toLowerCase()}_${port}`);
  }

  /** Returns the identities that no other terminal is using, most recent first. */
  unused(): Identity[] {
    return this.all().filter(({ pid }) => !isOtherProcess(pid));
  }

  named(name: string): Identity | undefined {
    return this.all().find((each) => each.name !== '' && foldName(each.name) === foldName(name));
  }

  /** Saves an identity. With a `pid` of 0, any terminal may use it. */
  save(identity: Identity, pid = process.pid): void {
    if (identity.comeBack !== '')
      this.folder.write(keyOf(identity), JSON.stringify({ ...identity, pid }));
    // `cairn export` needs the class's owner key after the class has ended.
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

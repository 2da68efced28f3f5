import type { Game } from '@cairn/engine';
import {
  GatewayError,
  type LineReply,
  type Operation,
  type OutputOf,
  type RequestOf,
  type Table,
  type Update,
} from '@cairn/protocol';
import { setImmediate } from 'node:timers/promises';
import type { Subscription } from '../../feeds/subscription';
import { randomUUID } from 'node:crypto';
import type { Caller } from '../../api/caller';
import type { Api } from '../../api/api';
import { formatTable, formatUpdate } from './format';

const POLL_TABLE_EVERY_MS = 400;
/**
 * Every player polls the table and each read grows with the players, so large tables are polled
 * less often.
 */
const MORE_MS_PER_PLAYER = 10;

export interface Output {
  isBehind(): boolean;
  write(reply: LineReply): void;
}

/** Runs one typed command. `text` is what follows its word, without the options. */
export type Command = (
  session: Session,
  text: string,
  options: Record<string, string>,
) => Promise<unknown>;

/** What the host of a match is told on leaving it, and when it ends. */
export interface HostNotes {
  onLeave: string;
  onEnd: string;
}

/** How a session follows a match, if not in the usual way. */
interface FollowOptions {
  hostNotes?: HostNotes;
  /** Words an update in place of `formatUpdate`. */
  format?(update: Update, last: Update | undefined): LineReply[];
  /** If the session is to follow another match after this update, returns a function that does so. */
  next?(update: Update): (() => Promise<void>) | undefined;
}

/** A match that a session follows. */
interface Following extends FollowOptions {
  matchId: string;
  /** The session's identity in this match. A class has its own secrets, apart from the nickname's ticket. */
  caller: Caller;
  subscription?: Subscription;
  game?: Game;
  last?: Update;
  /** The last question. A typed number refers to its list of actions, even if the list has changed since. */
  asked?: LineReply;
}

/** The state of one TCP connection: its identity, and its table or match. Redis has all of it too. */
export class Session {
  /** The connection's lines are counted under this id. */
  readonly id = randomUUID();
  wantsJson = false;
  caller: Caller;
  /** The command that restores this nickname on a new connection. */
  comeBack = '';
  /** The name of the open table at which the session is seated. */
  table: string | undefined;
  following: Following | undefined;
  private leftTable = new AbortController();
  private isClosed = false;

  constructor(
    readonly api: Api,
    readonly address: string,
    private readonly output: Output,
  ) {
    this.caller = { address };
  }

  get isAtTable(): boolean {
    return (this.table ?? this.following) !== undefined;
  }

  /** The identity for the match that is being followed, or else the session's own. */
  get callerHere(): Caller {
    return this.following?.caller ?? this.caller;
  }

  requireMenu(): void {
    const where = this.following ? 'in a game' : 'at a table';
    if (this.isAtTable) throw new GatewayError('AT_A_TABLE', `you are ${where}; leave it first`);
  }

  requireMatchId(): string {
    if (this.following) return this.following.matchId;
    throw new GatewayError('NOT_SEATED', 'you are not in a game');
  }

  /** The default for a command that names no game. */
  firstGameWith(partOf: (game: Game) => unknown): string {
    return this.api.games.find(partOf)?.name ?? '';
  }

  call<Name extends Operation>(name: Name, request: RequestOf<Name>): Promise<OutputOf<Name>> {
    return this.api.call(name, request, this.callerHere);
  }

  say(reply: LineReply | string): void {
    if (this.following && typeof reply !== 'string' && reply.type === 'ask')
      this.following.asked = reply;
    this.output.write(typeof reply === 'string' ? { type: 'info', text: reply } : reply);
  }

  refuse(error: unknown): void {
    const { refused, message } = this.api.refusal(error);
    this.say({ type: 'refused', refused, text: `error: ${message}` });
  }

  /** Waits at a table until it starts, and reports who joins and leaves. */
  async sitAt(table: Table): Promise<void> {
    this.toMenu();
    if (this.isClosed) return;
    if (table.status === 'running') return this.follow(table.matchId, this.caller);
    this.table = table.name;
    this.say(formatTable(table));
    this.waitForStart(table, this.leftTable.signal).catch((error) => this.refuse(error));
  }

  /** Follows a match, skipping the first `after` log entries. Resolves once the first update is sent. */
  async follow(
    matchId: string,
    caller: Caller,
    after = 0,
    options: FollowOptions = {},
  ): Promise<void> {
    this.toMenu();
    const following: Following = { matchId, caller, ...options };
    const subscription = await this.api.watch(matchId, after, caller, {
      isBehind: this.output.isBehind,
      send: (update, game) => this.onUpdate(following, update, game),
    });
    if (this.isClosed) return subscription.close();
    this.toMenu();
    this.following = Object.assign(following, { subscription });
    await subscription.firstUpdate;
  }

  /** Resolves once any update that is due now has been written. */
  settled(): Promise<void> {
    return setImmediate();
  }

  /** Stops following the table or match, without giving up the seat. */
  toMenu(): void {
    this.leftTable.abort();
    this.leftTable = new AbortController();
    this.following?.subscription?.close();
    this.table = this.following = undefined;
  }

  close(): void {
    this.isClosed = true;
    this.toMenu();
  }

  private async waitForStart(first: Table, left: AbortSignal): Promise<void> {
    for (let table = first; table.status === 'open';) {
      const { matchId, name, seated } = table;
      const hasStarted = await this.api.waitForCreation(
        matchId,
        POLL_TABLE_EVERY_MS + MORE_MS_PER_PLAYER * seated,
      );
      const before = table;
      const found =
        hasStarted || left.aborted
          ? undefined
          : await this.call('table', { name }).catch((error: GatewayError) =>
              error.isRetryable ? before : undefined,
            );
      if (left.aborted) return;
      // A table is removed when its match ends, so a short match may be over already.
      if (found?.matchId !== matchId) break;
      table = found;
      if (table.status === 'open' && formatTable(table) !== formatTable(before))
        this.say(formatTable(table));
    }
    await this.follow(first.matchId, this.caller).catch((error: GatewayError) => {
      throw error.refused === 'NO_SUCH_MATCH'
        ? new GatewayError('NO_SUCH_TABLE', `the table ${first.name} is gone`)
        : error;
    });
  }

  private onUpdate(following: Following, update: Update, game: Game): void {
    const { matchId, last, asked } = following;
    Object.assign(following, { game, last: update });
    for (const reply of following.format?.(update, last) ?? formatUpdate(game, update, last, asked))
      this.say({ ...reply, matchId, seq: update.seq });
    const next = following.next?.(update);
    if (next) {
      // `follow` may not have returned yet, and the person may leave in the meantime.
      return void setImmediate()
        .then(() => (this.following === following ? next() : undefined))
        .catch((error) => this.refuse(error));
    }
    if (!update.end && !update.dismissed) return;
    this.toMenu();
    // Leave the match, so that reconnecting leads to the menu and not back to it.
    if (update.seat !== null)
      this.api.call('leaveMatch', { matchId }, following.caller).catch(() => undefined);
    if (following.hostNotes) this.say(following.hostNotes.onEnd);
    const { comeBack } = this;
    this.say(
      update.dismissed
        ? { type: 'bye', text: `Goodbye: ${update.dismissed}.`, comeBack }
        : { type: 'info', text: 'You are back at the menu.', comeBack },
    );
  }
}

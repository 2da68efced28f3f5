import { firstIssue, InputError, type Game } from '@cairn/engine';
import {
  BagClient,
  GatewayError,
  routes,
  type Operation,
  type OutputOf,
  type RequestOf,
  type Route,
} from '@cairn/protocol';
import type { Context } from '@cairn/service';
import { bagAddresses } from '@cairn/store';
import { Feeds } from '../feeds/feeds';
import type { Audience, Watch } from '../feeds/watch';
import { Rates } from '../limits';
import type { Caller } from './caller';
import { classOperations } from './classes';
import { openFile } from './files';
import { matchOperations } from './matches';
import type { Office, Operations } from './office';
import { seatOperations, watch } from './seats';
import { tableOperations } from './tables';
import { ticketOperations } from './tickets';

const operations: Operations<Operation> = {
  ...matchOperations,
  ...seatOperations,
  ...ticketOperations,
  ...tableOperations,
  ...classOperations,
};

/** The one set of operations behind every door. Whatever it refuses, it refuses with a `GatewayError`. */
export class Desk {
  private constructor(
    private readonly office: Office,
    private readonly onError: Context['onError'],
  ) {}

  static async open(context: Context, games: readonly Game[]): Promise<Desk> {
    const { redis, onError } = context;
    const bag = new BagClient(() => bagAddresses(redis), onError);
    return new Desk(
      { ...context, games, bag, feeds: await Feeds.open(context, games), rates: new Rates() },
      onError,
    );
  }

  get games(): readonly Game[] {
    return this.office.games;
  }

  call<Name extends Operation>(
    name: Name,
    request: RequestOf<Name>,
    caller: Caller,
  ): Promise<OutputOf<Name>> {
    return this.serve(caller, () => {
      const { data, error } = (routes[name] as Route).input.safeParse(request);
      if (error) throw new GatewayError('BAD_REQUEST', firstIssue(error));
      return operations[name](this.office, data as never, caller);
    });
  }

  /** Follows a match as the caller's seat, or as a spectator, from after an entry. */
  watch(matchId: string, after: number, caller: Caller, audience: Audience): Promise<Watch> {
    return this.serve(caller, () => watch(this.office, matchId, after, caller, audience));
  }

  /** The text of a finished match's record, or of one of its game's files. */
  file(matchId: string, name: string, caller: Caller): Promise<AsyncIterable<string>> {
    return this.serve(caller, () => openFile(this.office, matchId, name, caller));
  }

  hearsCreated(matchId: string, withinMs: number): Promise<boolean> {
    return this.office.feeds.hearsCreated(matchId, withinMs);
  }

  /** Counts a message that needs no operation against the caller's rates. */
  async admit({ address, hash, connection }: Caller): Promise<void> {
    // The ticket first, so that one player's flood does not use up their classmates' share.
    const who = hash ?? connection;
    if (who) await this.office.rates.count('secret', who);
    await this.office.rates.count('address', hash ? address : `nobody at ${address}`);
  }

  /** Any error, as a caller is to hear of it. */
  refusal(error: unknown): GatewayError {
    if (error instanceof GatewayError) return error;
    if (error instanceof InputError) return new GatewayError('BAD_INPUT', error.message);
    this.onError(error);
    return new GatewayError('UNAVAILABLE', 'the server could not do that; its log has the cause');
  }

  close(): void {
    this.office.feeds.close();
    this.office.bag.close();
  }

  private async serve<Answer>(caller: Caller, work: () => Promise<Answer>): Promise<Answer> {
    try {
      await this.admit(caller);
      // Requests would otherwise pile up here for as long as an outage lasts.
      if (this.office.redis.status !== 'ready')
        throw new GatewayError('UNAVAILABLE', 'Redis is away; try again in a moment');
      return await work();
    } catch (error) {
      throw this.refusal(error);
    }
  }
}

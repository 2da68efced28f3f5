import { firstIssue, InputError, type Game } from '@cairn/engine';
import { BagClient } from '@cairn/client';
import {
  GatewayError,
  routes,
  type Operation,
  type OutputOf,
  type RequestOf,
  type Route,
} from '@cairn/protocol';
import { openExecutors, type Context, type TimeSlices } from '@cairn/service';
import { bagAddresses, isOutOfMemory } from '@cairn/store';
import { Creator } from '../creation/creator';
import { Feeds } from '../feeds/feeds';
import { MatchLoader } from '../feeds/match-loader';
import type { Audience, Watch } from '../feeds/watch';
import { Rates } from '../rates';
import { Allowances, type Subject } from './allowances';
import type { Caller } from './caller';
import { classOperations } from './classes';
import { openFile } from './files';
import { matchOperations } from './matches';
import { redisFull, type Office, type Operations } from './office';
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

/** The operations that have a lower rate limit, and the name under which each is counted. */
const HEAVY: Partial<Record<Operation, string>> = {
  createMatch: 'matches',
  createTable: 'tables',
  createClass: 'classes',
  header: 'downloads',
};

/** The one set of operations behind every door. Whatever it refuses, it refuses with a `GatewayError`. */
export class Desk {
  private readonly allowances: Allowances;

  private constructor(
    private readonly office: Office,
    private readonly onError: Context['onError'],
    /** For heavy work that a transport does itself, such as parsing a large body. */
    readonly backgroundSlices: TimeSlices,
  ) {
    this.allowances = new Allowances(office);
  }

  static async open(context: Context, games: readonly Game[]): Promise<Desk> {
    const { redis, onError } = context;
    const executors = openExecutors(context);
    const loader = new MatchLoader(redis, executors, games);
    const office = {
      ...context,
      games,
      loader,
      feeds: await Feeds.open(context, executors, loader),
      creator: new Creator({ ...context, games }, executors.people.slices),
      bag: new BagClient(() => bagAddresses(redis), onError),
      rates: new Rates(),
    };
    return new Desk(office, onError, executors.bots.slices);
  }

  get games(): readonly Game[] {
    return this.office.games;
  }

  call<Name extends Operation>(
    name: Name,
    request: RequestOf<Name>,
    caller: Caller,
  ): Promise<OutputOf<Name>> {
    return this.serve(async () => {
      const { data, error } = (routes[name] as Route).input.safeParse(request);
      await this.allowances.count(caller, data ?? {}, HEAVY[name]);
      if (error) throw new GatewayError('BAD_REQUEST', firstIssue(error));
      return operations[name](this.office, data as never, caller);
    });
  }

  /** Follows a match as the caller's seat, or as a spectator, from after an entry. */
  watch(matchId: string, after: number, caller: Caller, audience: Audience): Promise<Watch> {
    return this.serve(async () => {
      await this.allowances.count(caller, { matchId });
      return watch(this.office, matchId, after, caller, audience);
    });
  }

  /** The text of a finished match's record, or of one of its game's files. */
  file(matchId: string, name: string, caller: Caller): Promise<AsyncIterable<string>> {
    return this.serve(async () => {
      await this.allowances.count(caller, { matchId }, HEAVY.header);
      return openFile(this.office, matchId, name, caller);
    });
  }

  hasValidSecret(caller: Caller, subject: Subject): Promise<boolean> {
    return this.serve(() => this.allowances.isValid(caller, subject));
  }

  hearsCreated(matchId: string, withinMs: number): Promise<boolean> {
    return this.office.feeds.hearsCreated(matchId, withinMs);
  }

  /** Counts a line against its TCP connection's allowance. An operation that the line asks for is counted too. */
  countLine(connection: string): Promise<void> {
    return this.office.rates.count('secret', connection);
  }

  /** Any error, as a caller is to hear of it. */
  refusal(error: unknown): GatewayError {
    if (error instanceof GatewayError) return error;
    if (error instanceof InputError) return new GatewayError('BAD_INPUT', error.message);
    if (error instanceof Error && isOutOfMemory(error.message)) return redisFull();
    this.onError(error);
    return new GatewayError('UNAVAILABLE', 'the server could not do that; its log has the cause');
  }

  close(): void {
    this.office.feeds.close();
    this.office.bag.close();
  }

  private async serve<Answer>(work: () => Promise<Answer>): Promise<Answer> {
    try {
      // Requests would otherwise pile up here for as long as an outage lasts.
      if (this.office.redis.status !== 'ready')
        throw new GatewayError('UNAVAILABLE', 'Redis is away; try again in a moment');
      return await work();
    } catch (error) {
      throw this.refusal(error);
    }
  }
}

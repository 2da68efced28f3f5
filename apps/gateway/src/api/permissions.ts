import type { Seat } from '@cairn/engine';
import {
  GatewayError,
  MATCH_KINDS,
  type KindPolicy,
  type MatchInput,
  type MatchSummary,
} from '@cairn/protocol';
import { readRole, readSummary, useTicket } from '@cairn/store';
import { callerOf, hashOf, type Caller } from './caller';
import type { ApiContext } from './context';

/** A match, and the caller's role in it. */
export interface MatchRole {
  summary: MatchSummary;
  policy: KindPolicy;
  isOwner: boolean;
  seat?: Seat;
}

export function isOperator({ settings: { adminToken } }: ApiContext, { hash }: Caller): boolean {
  return adminToken !== undefined && hash === hashOf(adminToken);
}

export async function roleIn(
  context: ApiContext,
  matchId: string,
  caller: Caller,
): Promise<MatchRole> {
  const { redis } = context;
  const [summary, role] = await Promise.all([
    readSummary(redis, matchId),
    caller.hash ? readRole(redis, matchId, caller.hash) : undefined,
  ]);
  if (!summary) throw new GatewayError('NO_SUCH_MATCH', `there is no match ${matchId}`);
  return {
    summary,
    policy: MATCH_KINDS[summary.kind],
    seat: role?.seat,
    isOwner: !!role?.isOwner || isOperator(context, caller),
  };
}

export async function requireOwner(
  context: ApiContext,
  matchId: string,
  caller: Caller,
): Promise<MatchSummary> {
  const { summary, isOwner } = await roleIn(context, matchId, caller);
  if (isOwner) return summary;
  throw notOwner();
}

export function notOwner(): GatewayError {
  return new GatewayError(
    'NOT_OWNER',
    "this needs the creator's ticket or owner key, or the operator's token",
  );
}

/** Throws unless the caller may create matches, tables and classes here. */
export function checkMayCreate(
  context: ApiContext,
  { operatorToken }: MatchInput,
  caller: Caller,
): void {
  const callers = [caller, callerOf(caller.address, operatorToken)];
  if (context.settings.creators === 'anyone' || callers.some((each) => isOperator(context, each)))
    return;
  throw new GatewayError(
    'NOT_OPERATOR',
    "only the operator may create matches, tables and classes on this server; give the operator's token",
  );
}

/** Returns the caller's nickname and ticket hash, or undefined if the caller has no valid ticket. */
export async function ticketOf(
  { redis }: ApiContext,
  { hash }: Caller,
): Promise<{ name: string; hash: string } | undefined> {
  const name = hash && (await useTicket(redis, hash));
  return name ? { name, hash } : undefined;
}

/** Like `ticketOf`, but throws if the caller has no valid ticket. */
export async function requirePlayer(
  context: ApiContext,
  caller: Caller,
): Promise<{ name: string; hash: string }> {
  const player = await ticketOf(context, caller);
  if (player) return player;
  throw new GatewayError(
    'NO_TICKET',
    caller.hash
      ? 'this server knows no such ticket'
      : 'this needs a ticket; choose a nickname first',
  );
}

import {
  givenBy,
  grouped,
  InputError,
  quote,
  type Game,
  type Header,
  type Host,
  type Plan,
} from '@cairn/engine';
import { GatewayError, type Order } from '@cairn/protocol';
import { createMatch, MATCH_LIFE_MS, type Terms } from '@cairn/store';
import { LIMITS } from '../limits';
import type { Caller } from './caller';
import type { Office } from './office';

const MAX_WARNINGS = 100;

export interface Planned {
  game: Game;
  plan: Plan;
  warnings: string[];
}

/** Reads an order as `cairn play` reads its options. The only files are those in the request. */
export async function planOrder(
  { games, rates }: Office,
  order: Order,
  { address }: Caller,
): Promise<Planned> {
  await rates.count('heavy', address);
  const game = games.find(({ rules }) => rules.name === order.game.toLowerCase());
  if (!game)
    throw new GatewayError(
      'NO_SUCH_GAME',
      `there is no game ${quote(order.game)}; there are ${games.map(({ rules }) => rules.name).join(', ')}`,
    );

  const example = Object.keys(order.files).length === 0 ? game.command.example?.() : undefined;
  const warnings: string[] = [];
  const host = hostFor(
    new Map(Object.entries(example?.files ?? order.files)),
    [...order.answers],
    warnings,
  );
  const plan = await game.command.plan(
    { ...example?.given, ...givenBy(game, order.options) },
    host,
    'services',
  );
  if (plan.names.length > LIMITS.seats)
    throw new InputError(`a gateway's match has at most ${grouped(LIMITS.seats)} seats`);
  return { game, plan, warnings };
}

function hostFor(files: Map<string, string>, answers: string[], warnings: string[]): Host {
  return {
    readText(path, limitBytes) {
      const text = files.get(path);
      if (text === undefined)
        throw new InputError(`${quote(path ?? '')}: no such file came with the request`);
      if (text.length > limitBytes)
        throw new InputError(`${path}: it is over the limit of ${grouped(limitBytes)} bytes`);
      return text.replace(/^\ufeff/, '');
    },
    // Not an `InputError`, which would only bring the question again.
    ask: async (question) =>
      answers.shift() ??
      Promise.reject(new GatewayError('BAD_INPUT', `the options leave this open: ${question}`)),
    warn: (message) => void (warnings.length < MAX_WARNINGS && warnings.push(message)),
  };
}

/** Creates a match that the referee will stop if it outlasts a gateway's limits. */
export async function startMatch(
  { redis, log }: Office,
  game: Game,
  header: Header,
  terms: Terms,
): Promise<void> {
  const bounds = { untilMs: Date.now() + MATCH_LIFE_MS, length: LIMITS.logLength };
  const refusal = await createMatch(redis, game, header, { ...terms, bounds });
  if (refusal) throw new GatewayError(refusal.rule, refusal.reason);
  log.info({ matchId: header.matchId, kind: terms.kind }, 'created the match');
}

import {
  botName,
  grouped,
  headerFor,
  InputError,
  newMatchIdentity,
  PERSON,
  Random,
  sum,
  type Game,
  type Header,
  type Plan,
} from '@cairn/engine';
import { roster, type Roster } from '@cairn/games';
import { isLarge, type InputOf } from '@cairn/protocol';
import { prepareMatch } from '@cairn/store';
import { planMatch } from '../creation/plan';
import { LIMITS } from '../limits';

/** The header of a class that plays `game` in groups. Throws an `InputError` if no group could play it. */
export async function rosterHeader(game: Game, request: InputOf<'createClass'>): Promise<Header> {
  const { options, files, answers, moveSeconds = LIMITS.defaultMoveSeconds } = request;
  // Every group of every round is planned from these, and stores its own copy.
  if (sum([...Object.values(files), ...answers].map((text) => text.length)) > LIMITS.groupFileChars)
    throw new InputError(
      `the files of a class in groups may have at most ${grouped(LIMITS.groupFileChars)} characters in all`,
    );
  const { plan } = await planMatch(game, request);
  if (plan.names.length === 0) throw new InputError('a group needs at least one seat');
  const identity = newMatchIdentity(roster, new Date().toISOString());
  if (isLarge(prepareMatch(game, headerFor(game, plan, identity))))
    throw new InputError(`with these options, ${game.name} is too large to be played in groups`);
  const config: Roster['config'] = {
    classId: identity.matchId,
    groupSize: plan.names.length,
    moveTimeoutMs: moveSeconds * 1000,
    input: { game: game.name, gameVersion: game.version, options, files, answers },
  };
  return headerFor(roster, { config, names: [] }, identity);
}

/** The header of one group's match. The students have the first seats, and bots have the rest. */
export function groupHeader(
  game: Game,
  plan: Plan,
  { matchId, seed, students }: { matchId: string; seed: string; students: string[] },
): Header {
  const config = plan.shuffled?.(Random.fromSeed(seed, 'table')) ?? plan.config;
  const header = headerFor(game, { ...plan, config }, { matchId, seed });
  const bots = header.seats
    .slice(students.length)
    .map(({ strategy }, at) => ({ name: botName(strategy, at + 1), strategy }));
  return { ...header, seats: [...students.map((name) => ({ name, strategy: PERSON })), ...bots] };
}

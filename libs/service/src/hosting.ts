// Which services have loaded one of the operator's own games. Each service lists them in its announcement.
import { hasCodeChanged, type Game } from '@cairn/engine';
import type { GameReference } from '@cairn/loader';
import type { Announcement, Role } from '@cairn/protocol';
import { listServices } from '@cairn/store';
import type { Context } from './service';

type Listed = Pick<Announcement, 'role' | 'games'>;

/**
 * Returns the game with which this service should run a match. It returns undefined if the service lacks
 * the game, or has edited code while another service of its role still has the match's own.
 */
export async function gameToRun(
  { games, redis }: Pick<Context, 'games' | 'redis'>,
  role: Role,
  reference: GameReference,
): Promise<Game | undefined> {
  const game = await games.findFresh(reference);
  if (!game || !hasCodeChanged(game, reference)) return game;
  const hasOwnCode = (service: Listed): boolean =>
    service.role === role && !!service.games?.some((each) => each.codeHash === reference.codeHash);
  return (await listServices(redis)).some(hasOwnCode) ? undefined : game;
}

/** The services that a match of a game needs. Only a free-running game keeps its state with the bag service. */
export function rolesFor({ freeRunning }: Game): Role[] {
  return freeRunning ? ['bag', 'referee', 'player'] : ['referee', 'player'];
}

/** Says why the running services cannot play a user's game, if they cannot. */
export function whyNotLoaded(services: readonly Listed[], game: Game): string | undefined {
  const { name, version, codeHash } = game;
  const hasGame = (service: Listed): boolean =>
    !!service.games?.some((each) => each.name === name && each.version === version);
  const missing = rolesFor(game).filter(
    (role) => !services.some((service) => service.role === role && hasGame(service)),
  );
  if (!codeHash || missing.length === 0) return undefined;
  return `no running ${missing.join(' or ')} service has loaded version ${version} of ${name}; the operator must give its file to cairn serve with --game, or to every service in CAIRN_GAMES`;
}

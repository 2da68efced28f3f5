import type { ReactNode } from 'react';
import { useQuery } from '../gateway';
import { Pending, Problem } from '../parts/states';
import type { GameInfo } from './options';

/** Shows its content once the gateway has described the game. */
export function WithGame({
  name,
  children,
}: {
  name: string;
  children(game: GameInfo): ReactNode;
}): ReactNode {
  const games = useQuery('games', {});
  if (!games.data) return <Pending query={games} what="the game" />;
  const game = games.data.games.find((each) => each.name === name);
  return game ? children(game) : <Problem error={new Error('this server has no such game')} />;
}

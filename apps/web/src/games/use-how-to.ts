import { NO_DESCRIPTION } from '@cairn/engine';
import { useQuery } from '../gateway';
import { sentence } from '../parts/states';
import { entryOf } from './catalogue';

/** Enough of a game's rules to follow a match. For a hosted game, that is its own description. */
export function useHowTo(game: string): string | undefined {
  const listed = useQuery('games', {}).data?.games.find(({ name }) => name === game);
  const isDescribed = listed && listed.description !== NO_DESCRIPTION;
  return entryOf(game).howTo ?? (isDescribed ? sentence(listed.description) : undefined);
}

import type { End, Finished, Game } from '@cairn/engine';
import type { Bots } from './bots/match-bots';

export interface Result {
  matchId: string;
  game: string;
  seed: string;
  status: End['status'];
  winners: string[];
  turns: number;
  /** By seat, if the game has `scores`. */
  scores?: readonly number[];
  [field: string]: unknown;
}

/** A match's result for programs: the fields that all games have, and its game's own. */
export function resultOf(game: Game, finished: Finished, bots: Bots): Result {
  const { header, names, end, scores } = finished;
  const own: { players?: object[] } = game.text.json(finished);
  return {
    matchId: header.matchId,
    game: header.game,
    seed: header.seed,
    status: end.status,
    winners: end.winners.map((seat) => names[seat]!),
    turns: end.turns,
    ...(scores && { scores }),
    ...own,
    ...(bots.size > 0 && {
      players: own.players?.map((player, seat) => ({ ...player, faults: bots.get(seat)?.faults })),
    }),
  };
}

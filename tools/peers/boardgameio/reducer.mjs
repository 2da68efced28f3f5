import {
  CreateGameReducer,
  InitializeGame,
  ProcessGameConfig,
} from 'boardgame.io/dist/cjs/internal.js';
import { randomSlot, SEATS } from '../pebbles.mjs';
import { game } from './game.mjs';

/**
 * Plays one match straight through the reducer, which is as fast as boardgame.io can go.
 * @param {number} warmUpMs
 * @param {number} measureMs
 * @returns {import('../load.mjs').Figures}
 */
export function measureReducer(warmUpMs, measureMs) {
  const processed = ProcessGameConfig(game);
  const reduce = CreateGameReducer({ game: processed });
  let state = InitializeGame({ game: processed, numPlayers: SEATS });

  const fromMs = performance.now() + warmUpMs;
  const untilMs = fromMs + measureMs;
  let moves = 0;
  for (let seat = 0; ; seat = (seat + 1) % SEATS) {
    const expected = state.G.turns[seat] + 1;
    state = reduce(state, {
      type: 'MAKE_MOVE',
      payload: { type: 'discard', playerID: String(seat), args: [randomSlot()] },
    });
    if (state.G.turns[seat] !== expected) throw new Error('The reducer refused a move.');

    const nowMs = performance.now();
    if (nowMs >= untilMs) return { movesPerSecond: Math.round((moves / measureMs) * 1000) };
    if (nowMs >= fromMs) moves++;
  }
}

import type { Game } from '@cairn/engine';
import { games } from '@cairn/games';
import { gameNamedNow } from '@cairn/loader';
import { existsSync } from 'node:fs';
import { join } from 'node:path';

/** The file of the user's game that the services load. This module runs from `tools/chaos` in tests, and otherwise from `dist`. */
export const OWN_GAME_FILE = [__dirname, join(__dirname, '../tools/chaos')]
  .map((folder) => join(folder, 'dice.cjs'))
  .find(existsSync)!;

const all = [...games, gameNamedNow(OWN_GAME_FILE)];

/** Finds one of the games that the fault run plays. */
export const gameNamed = (name: string): Game => all.find((game) => game.name === name)!;

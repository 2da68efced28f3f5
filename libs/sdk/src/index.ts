import { InputError } from '@cairn/engine';
import { gridMap, playMonsters } from '@cairn/games';
import { GatewayError } from '@cairn/protocol/gateway';
import type * as Promised from '../cairn-games';
import { gateway } from './gateway';
import { play, simulate, verify } from './matches';
import { checkGame, defineGame } from './own-games';

export {
  checkGame,
  defineGame,
  gateway,
  GatewayError,
  gridMap,
  InputError,
  play,
  playMonsters,
  simulate,
  verify,
};

/** Holds the exports to the declarations that the package ships. */
export type Kept<Exports extends typeof Promised = typeof import('./index')> = Exports;

// What `require('cairn-games')` gives. All of it is a promise to programs, so it stays small.
export { InputError } from '@cairn/engine';
export {
  gridMap,
  playMonsters,
  type Fight,
  type MonstersOptions,
  type MonstersResult,
} from '@cairn/games';

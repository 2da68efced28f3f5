// A spectator's view has all that a picture of this game needs.
export { formatTarget, MAX_PICK, type Tally } from './round';
export { STARTING_POINTS } from './rules';
export type { TwoThirds } from './types';

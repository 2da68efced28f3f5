// What the web page needs of a roster, without its rules.
export type { Roster } from '.';

/** The `game` of a class's own match, if the class plays in groups. */
export const ROSTER_NAME = 'cairn-class';

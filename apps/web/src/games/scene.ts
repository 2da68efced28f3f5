import type { GameTypes } from '@cairn/engine';
import type { ComponentType } from 'react';

/** What a picture is drawn from, live or in a replay. */
export interface Scene<T extends GameTypes = GameTypes, Overview = unknown> {
  view: T['view'];
  overview: Overview;
  names: readonly string[];
  /** The viewer's seat, or null for a spectator. */
  seat: number | null;
  /** By seat, in a live free-running match: the player process that moved last. */
  workers?: readonly string[];
  /** The SVG text that the game has drawn of the view. It has not been sanitised. */
  picture?: string;
  /** Present while the viewer may make a move. */
  turn?: Turn<T>;
}

/** What a game's controls get for one turn. They are created afresh for each turn. */
export interface Turn<T extends GameTypes = GameTypes> {
  view: T['view'];
  names: readonly string[];
  /** The legal actions, if the game lists them. */
  actions?: readonly T['action'][];
  /** An action's JSON Schema. It is present if a hosted game may allow actions that are not listed. */
  actionSchema?: object;
  move(action: T['action']): void;
}

/** A game's own part of the page. */
export interface Pictured<T extends GameTypes = GameTypes, Overview = unknown> {
  Picture: ComponentType<Scene<T, Overview>>;
  Controls?: ComponentType<Turn<T>>;
}

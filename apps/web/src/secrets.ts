import { SITE_PATH } from './address';

/** The secrets that this browser holds. They are in local storage, so a player keeps their seat after a reload or a locked phone. */
interface Held {
  player: { name: string; ticket: string };
  /** Asked for only by a server on which nobody else may create matches. */
  operatorToken: string;
  [owned: `key:${string}`]: string;
  [attended: `class:${string}`]: { matchId: string; ticket: string };
  /** By a class's code: a request to join it that has not been answered yet. */
  [unanswered: `joining:${string}`]: { name: string; idempotencyKey: string };
}

/** Servers under different paths of one host share its local storage, so the path is part of each key. */
const PREFIX = `cairn${SITE_PATH}:`;

/** The fallback for a browser that refuses local storage. It lasts as long as the tab. */
const inMemory = new Map<string, string>();

export function recall<Name extends keyof Held>(name: Name): Held[Name] | undefined {
  try {
    return JSON.parse(inMemory.get(name) ?? localStorage.getItem(PREFIX + name) ?? '');
  } catch {
    return undefined;
  }
}

export function keep<Name extends keyof Held>(name: Name, value: Held[Name] | undefined): void {
  const text = JSON.stringify(value) ?? '';
  try {
    localStorage.setItem(PREFIX + name, text);
  } catch {
    inMemory.set(name, text);
  }
}

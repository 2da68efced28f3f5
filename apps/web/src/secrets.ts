/** What this browser holds. It is in local storage, so a reload or a locked phone comes back to the same seat. */
interface Held {
  player: { name: string; ticket: string };
  /** Asked for only by a server on which nobody else may create matches. */
  operatorToken: string;
  [owned: `key:${string}`]: string;
  [attended: `class:${string}`]: { matchId: string; ticket: string };
}

/** For a browser that refuses storage. It then lasts as long as the tab. */
const inMemory = new Map<string, string>();

export function recall<Name extends keyof Held>(name: Name): Held[Name] | undefined {
  try {
    return JSON.parse(inMemory.get(name) ?? localStorage.getItem(`cairn:${name}`) ?? '');
  } catch {
    return undefined;
  }
}

export function keep<Name extends keyof Held>(name: Name, value: Held[Name] | undefined): void {
  const text = JSON.stringify(value) ?? '';
  try {
    localStorage.setItem(`cairn:${name}`, text);
  } catch {
    inMemory.set(name, text);
  }
}

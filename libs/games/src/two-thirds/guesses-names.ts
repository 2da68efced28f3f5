import { foldName, MAX_NAME_LENGTH, MAX_SEATS, quote, type Host } from '@cairn/engine';

type Named = { name: string; line: number };

/** One printable line, without the apostrophe that keeps a spreadsheet from seeing a formula. */
export function tidyName(parts: string[]): string {
  return parts
    .join(' ')
    .replace(/^'(?=[=+\-@\uff1d\uff0b\uff0d\uff20])/, '')
    .replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff]+/gu, ' ')
    .trim();
}

/**
 * Gives every player a name of their own that fits a seat, and warns of each one that it changes.
 * A student who joined under the name of a `removed` one keeps that name.
 */
export function uniqueNames(
  path: string,
  players: Named[],
  removed: ReadonlySet<number>,
  warn: Host['warn'],
): string[] {
  const fit = (name: string, suffix = ''): string =>
    name
      .slice(0, MAX_NAME_LENGTH - suffix.length)
      .replace(/[\ud800-\udbff]$/, '')
      .trimEnd() + suffix;
  // If a generated name equals one that somebody typed, even further down, the typed one keeps it.
  const reserved = new Set(players.map(({ name }) => foldName(fit(name))));
  const taken = new Set<string>();
  const numbers = new Map<string, number>();
  const names = players.map(() => '');
  const order = [...players.keys()].filter((at) => !removed.has(at)).concat(...removed);
  for (const at of order) {
    const { name: full, line } = players[at]!;
    const base = fit(full) || `player${at + 1}`;
    const isFree = (name: string): boolean =>
      !taken.has(foldName(name)) &&
      ((full !== '' && name === base) || !reserved.has(foldName(name)));
    // Long names share one counter if they differ only in the part that the number replaces.
    const stem = foldName(fit(base, ` (${MAX_SEATS})`));
    let name = base;
    while (!isFree(name)) {
      numbers.set(stem, (numbers.get(stem) ?? 1) + 1);
      name = fit(base, ` (${numbers.get(stem)})`);
    }
    taken.add(foldName(name));
    const cause = `${quote(full)} ${name === base ? 'is too long' : 'is repeated'}`;
    if (full !== '' && name !== full)
      warn(`${path}:${line}: the name ${cause}, and becomes ${quote(name, MAX_NAME_LENGTH)}`);
    names[at] = name;
  }
  return names;
}

const HUES = 6;
const seen: string[] = [];

/** A number for a process's colour, which it keeps for as long as the page is open. */
export function hueOf(id: string): number {
  if (!seen.includes(id)) seen.push(id);
  return seen.indexOf(id) % HUES;
}

import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** The checks in `commit.lua` that make a move happen exactly once. */
export const SABOTAGES = {
  lease: "if lease ~= redis.call('GET', lease_key) then return refuse('LEASE_LOST') end",
  turn: "if turn ~= seat.next_turn then return refuse('STALE_TURN') end",
  attempt: ' and attempt == seat.last_attempt',
};
export type Sabotage = keyof typeof SABOTAGES;

/** Copies the built services, and removes one check from the bag service. */
export function sabotaged(bundles: string, check: Sabotage, folder: string): string {
  const copy = join(folder, 'sabotaged');
  cpSync(bundles, copy, { recursive: true });
  const path = join(copy, 'bag.js');
  // The bundler breaks long strings across lines.
  const source = readFileSync(path, 'utf8').replaceAll('\\\n', '');
  if (!source.includes(SABOTAGES[check]))
    throw new Error(`The bag service has no ${check} check to remove.`);
  writeFileSync(path, source.replace(SABOTAGES[check], ''));
  return copy;
}

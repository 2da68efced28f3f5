import type { Table } from '@cairn/protocol/gateway';

/** A table's path. It has the match's id, so it still leads to that match once the table is gone. */
export function tablePath({ name, matchId }: Pick<Table, 'name' | 'matchId'>): string {
  return `/table?${new URLSearchParams({ name, match: matchId })}`;
}

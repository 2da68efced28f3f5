import { routes } from '@cairn/protocol';
import { detailOf } from './error-detail';

it.each([
  [{ paceMs: 60_001 }, { field: 'paceMs', problem: 'must be at most 60,000', maximum: 60_000 }],
  [{ paceMs: -1 }, { field: 'paceMs', problem: 'must be at least 0', minimum: 0 }],
  [{ game: undefined }, { field: 'game', problem: 'must be given' }],
  [{ options: { rounds: null } }, { field: 'rounds', problem: 'is not valid' }],
  [{ unknown: 1 }, undefined],
])('names the field at fault in %j', (fields, detail) => {
  const { error } = routes.createMatch.input.safeParse({ game: 'any', ...fields });
  expect(detailOf(error.issues[0])).toEqual(detail);
});

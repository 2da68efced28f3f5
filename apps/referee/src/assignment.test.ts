import { Assignment } from './assignment';

const MATCHES = new Set(Array.from({ length: 600 }, (_, at) => `match-${at}`));
const referee = (id, games) => ({ role: 'referee', id, version: '1', turns: 0, games });

function shares(services) {
  return services.map(({ id }) => {
    const assignment = new Assignment(id);
    assignment.update(services, MATCHES);
    return [...MATCHES].filter((matchId) => assignment.isOwn(matchId));
  });
}

it('gives each match to one referee, evenly, and moves only the share of a new one', () => {
  const [two, three] = [
    ['a', 'b'],
    ['a', 'b', 'c'],
  ].map((ids) => shares(ids.map((id) => referee(id))));
  expect(three.flat().sort()).toEqual([...MATCHES].sort());
  for (const share of three) expect(Math.abs(share.length - 200)).toBeLessThan(40);
  for (const at of [0, 1]) expect(two[at]).toEqual(expect.arrayContaining(three[at]));
});

it('leaves nothing to a service that has other games, or that is no referee', () => {
  const services = [
    referee('a', [{ codeHash: 'x' }]),
    referee('b'),
    { ...referee('c'), role: 'player' },
  ];
  expect(
    shares(services)
      .slice(0, 2)
      .map((share) => share.length),
  ).toEqual([600, 600]);
});

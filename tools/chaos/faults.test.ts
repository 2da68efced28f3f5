import { Random } from '@cairn/engine';
import { BUNDLES } from '@cairn/launcher/testing';
import { FAULTS } from './faults';
import { Chaos } from './run';

const cluster = process.env['CAIRN_TEST_REDIS'] === 'cluster';
const survivable = Object.keys(FAULTS).filter(
  (name) => name !== 'power-loss' && FAULTS[name].where !== (cluster ? 'server' : 'cluster'),
);
const random = Random.fromSeed('directed', 'chaos');
let chaos;

beforeAll(async () => (chaos = await Chaos.start({ seed: 'directed', bundles: BUNDLES, cluster })));

// Whichever faults ran, in whatever order, no game may have lost or repeated a move.
afterAll(async () => {
  const { findings, matches, answers } = await chaos.finish().finally(() => chaos.close());
  expect(findings).toEqual([]);
  expect(matches.size).toBe(6);
  expect(answers).toBeGreaterThan(1000);
});

// `inject` rejects unless every service is ready again, and every watched seat then moves.
it.each(survivable)('resumes play after %s', async (name) => {
  await chaos.inject([name], random);
  expect([...chaos.deployment.findings, ...chaos.workload.findings]).toEqual([]);
});

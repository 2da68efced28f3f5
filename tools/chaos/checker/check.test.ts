import { BUNDLES, until } from '@cairn/launcher/testing';
import { Chaos } from '../run';

let chaos;
afterEach(() => chaos.close());

async function startWith(sabotage) {
  chaos = await Chaos.start({ seed: 'sabotage', bundles: BUNDLES, sabotage });
  await until(
    'the fencing probes have made every kind of mistake',
    () => chaos.journal.moves.length > 100,
  );
}

const kindsFound = async () => (await chaos.finish(0)).findings.map((text) => text.split(':')[0]);

it.each([
  ['lease', 'UNFENCED'],
  ['turn', 'DOUBLED'],
  ['attempt', 'DOUBLED'],
])('catches a bag service without the %s check, as %s', async (sabotage, kind) => {
  await startWith(sabotage);
  expect(await kindsFound()).toContain(kind);
});

it('notices the answered moves that are cut off the append-only file', async () => {
  await startWith(undefined);
  await chaos.deployment.stopServices('SIGKILL');
  chaos.workload.close();
  await (
    await chaos.deployment.storage.kill(0, 1_000_000)
  )();
  expect(await kindsFound()).toContain('LOST');
});

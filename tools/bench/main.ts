import { parseArgs } from 'node:util';
import { cpus } from 'node:os';
import { fullClass } from './class';
import { page } from './page';
import { pebblesFigures } from './pebbles';
import { monstersFigures } from './monsters';
import { retention } from './retention';
import { sheriff } from './sheriff';
import type { Figure } from './measure';

const BENCHMARKS: Record<string, () => Promise<Figure[]>> = {
  ...pebblesFigures,
  sheriff,
  class: fullClass,
  page,
  retention,
  ...monstersFigures,
};

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    options: { json: { type: 'boolean' } },
    allowPositionals: true,
  });
  const unknown = positionals.find((name) => !Object.hasOwn(BENCHMARKS, name));
  if (unknown)
    throw new Error(
      `There is no benchmark ${unknown}; there are ${Object.keys(BENCHMARKS).join(', ')}.`,
    );

  console.error(`Node ${process.version} on ${cpus().length} × ${cpus()[0]?.model}`);
  const figures: Figure[] = [];
  for (const name of positionals.length > 0 ? positionals : Object.keys(BENCHMARKS)) {
    for (const figure of await BENCHMARKS[name]!()) {
      figures.push(figure);
      (values.json ? console.error : console.log)(describe(figure));
    }
  }
  if (values.json)
    console.log(JSON.stringify(Object.fromEntries(figures.map(({ key, value }) => [key, value]))));
}

function describe({ what, value, unit, atMost }: Figure): string {
  const shown = value.toLocaleString('en', { maximumSignificantDigits: 3 });
  const verdict =
    atMost === undefined ? '' : `${value <= atMost ? 'meets' : 'MISSES'} the target of ${atMost}`;
  return `${what.padEnd(66)}${shown.padStart(9)} ${unit.padEnd(9)}${verdict}`.trimEnd();
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exit(1);
});

import { Random } from '@cairn/engine';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { check, type Verdict } from './checker/check';
import { FAULTS, type Fault, type FaultName } from './faults';
import { Journal } from './journal';
import { replayAll } from './replay';
import { sabotaged, type Sabotage } from './sabotage';
import { Workload } from './workload';
import { World } from './world';

const MAX_FAULTS_AT_ONCE = 6;

export interface Setting {
  seed: string;
  /** The folder of the built services. */
  bundles: string;
  cluster?: boolean;
  sabotage?: Sabotage;
}

export interface Report extends Verdict {
  faults: Map<string, number>;
  /** For each kill: the time from everything being ready again until every seat that was watched had moved. */
  resumesMs: number[];
}

/** A deployment under load, to which faults are done. */
export class Chaos {
  readonly faults = new Map<string, number>();
  private readonly resumesMs: number[] = [];

  private constructor(
    readonly world: World,
    readonly workload: Workload,
    readonly journal: Journal,
    private readonly folder: string,
  ) {}

  static async start({ seed, bundles, cluster = false, sabotage }: Setting): Promise<Chaos> {
    const folder = mkdtempSync(join(tmpdir(), 'cairn-chaos-'));
    const journal = new Journal();
    const world = await World.start(
      folder,
      sabotage ? sabotaged(bundles, sabotage, folder) : bundles,
      cluster,
      (line) => journal.overhear(line),
    );
    return new Chaos(world, await Workload.start(world, journal, seed), journal, folder);
  }

  /** Does some faults at once, and resolves to how long play took to resume once they were over. Rejects if it does not. */
  async inject(names: readonly FaultName[], random: Random): Promise<number> {
    const { world, workload } = this;
    const faults: Fault[] = names.map((name) => FAULTS[name]);
    // Each has a generator of its own, so that the schedule does not depend on which finishes first.
    await Promise.all(
      faults.map((fault) => fault.inject(world, Random.fromSeed(`${random.next()}`, 'fault'))),
    );
    await world.untilReady();
    const resumeMs = await workload.timeToResume();
    for (const name of names) this.faults.set(name, (this.faults.get(name) ?? 0) + 1);
    for (const { isKill } of faults) if (isKill) this.resumesMs.push(resumeMs);
    return resumeMs;
  }

  /** Lets the matches end, for at most so long, and checks them. */
  async finish(withinMs = 90_000): Promise<Report> {
    await this.workload.finish(withinMs);
    await this.world.stopServices();
    const verdict = await check(this.world.redis, this.journal);
    const findings = [
      ...this.world.findings,
      ...this.workload.findings,
      ...verdict.findings,
      ...(await replayAll(this.world.redis)),
    ];
    return { ...verdict, findings, faults: this.faults, resumesMs: this.resumesMs };
  }

  async close(): Promise<void> {
    this.workload.close();
    await this.world.close();
    rmSync(this.folder, { recursive: true, force: true });
  }
}

export interface Plan extends Setting {
  /** It goes on until it has reached all three. */
  seconds?: number;
  faults?: number;
  moves?: number;
  only?: FaultName[];
  onRound?(faults: FaultName[], resumeMs: number): void;
}

/** Injects rounds of faults, drawn from the seed. */
export async function runChaos({
  seconds = 0,
  faults = 0,
  moves = 0,
  only,
  onRound,
  ...setting
}: Plan): Promise<Report> {
  const chaos = await Chaos.start(setting);
  try {
    const random = Random.fromSeed(setting.seed, 'chaos');
    const all = Object.entries(FAULTS) as [FaultName, Fault][];
    const pool = all.flatMap(([name, { weight, where }]) =>
      where === (setting.cluster ? 'server' : 'cluster')
        ? []
        : Array<FaultName>(only ? Number(only.includes(name)) : weight).fill(name),
    );
    if (pool.length === 0)
      throw new Error(
        `None of those faults can be done to ${setting.cluster ? 'a cluster' : 'one server'}.`,
      );

    const stuck: string[] = [];
    const endAtMs = performance.now() + seconds * 1000;
    for (
      let done = 0;
      stuck.length === 0 &&
      (performance.now() < endAtMs || done < faults || chaos.workload.moves < moves);
    ) {
      const round = drawRound(pool, random);
      await chaos.inject(round, random).then(
        (resumeMs) => onRound?.(round, resumeMs),
        (error: Error) => stuck.push(`STUCK after ${round.join(' + ')}: ${error.message}`),
      );
      done += round.length;
    }
    const report = await chaos.finish();
    return { ...report, findings: [...stuck, ...report.findings] };
  } finally {
    await chaos.close();
  }
}

/** Some faults, no two of which need the same thing to themselves. */
function drawRound(pool: readonly FaultName[], random: Random): FaultName[] {
  const drawn = Array.from({ length: 1 + random.below(MAX_FAULTS_AT_ONCE) }, () =>
    random.pick(pool),
  );
  const taken = new Set<string>();
  return drawn.filter((name) => {
    const { takes = [name] }: Fault = FAULTS[name];
    return takes.every((part) => !taken.has(part)) && takes.map((part) => taken.add(part));
  });
}

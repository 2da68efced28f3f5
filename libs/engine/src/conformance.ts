import { Refusal } from './errors';
import type { Plan, Playable } from './game';
import { playLocally } from './local';
import { firstIssue, type Header } from './log';
import { Match } from './match';
import { Random } from './random';
import { RecordReader, RecordWriter } from './record';
import type { GameTypes, Seat } from './rules';
import type { Strategy } from './strategy';

/** What the conformance suite cannot know of a game. */
export interface Probes<T extends GameTypes> {
  /** A small match that soon ends. */
  plan(random: Random): Plan<T>;
  /** A well-formed action, legal or not. */
  anyAction(state: T['state'], seat: Seat, random: Random): T['action'];
  /** Changes, in place, everything that this viewer must not know. A game with no secrets has none. */
  disguise?(state: T['state'], viewer: Seat | 'spectator', random: Random): void;
}

const MATCHES = 20;
/** A time by which any move is due. */
const LATE_MS = 2 ** 40;

/**
 * The checks that every game must pass, by name. Each plays seeded matches of the game's own
 * strategies and throws at the first fault, so any test runner can run them.
 */
export function conformance<T extends GameTypes>(
  game: Playable<T>,
  probes: Probes<T>,
): [name: string, check: () => void][] {
  const { rules } = game;

  const start = (seed: string): TrialMatch<T> => startTrial(game, probes, seed);

  /** Visits the state before every move of every match. */
  function eachState(visit: (match: Match<T>, random: Random) => void): void {
    eachSeed((seed) => {
      const { match, strategies, random } = start(seed);
      const steps = playLocally(match, strategies);
      while (!rules.outcome(match.state)) {
        visit(match, random);
        steps.next();
      }
    });
  }

  function record(seed: string): { match: Match<T>; text: string } {
    const { match, strategies } = start(seed);
    let text = '';
    const writer = new RecordWriter(match.header, (lines) => (text += lines));
    for (const { entry } of playLocally(match, strategies)) writer.add(entry);
    writer.add(match.result());
    return { match, text };
  }

  function seedFixesMatch(): void {
    eachSeed((seed) => insist(record(seed).text === record(seed).text, 'two plays differ'));
  }

  function replayGivesState(): void {
    eachSeed((seed) => {
      const { match, text } = record(seed);
      const reader = new RecordReader(() => game);
      Array.from(reader.steps(text.split('\n')));
      const replayed = reader.current.match;
      insist(same(replayed.state, match.state), 'the replay ends in another state');
      insist(same(replayed.random.state, match.random.state), 'the replay draws differently');
    });
  }

  function refusalChangesNothing(): void {
    let refusals = 0;
    eachState((match, random) => {
      const [state, chance] = [structuredClone(match.state), new Random(match.random.state)];
      const seat = random.below(match.names.length);
      const action = rules.action.parse(probes.anyAction(state, seat, random));
      if (!(rules.apply(state, { seat, action, atMs: LATE_MS }, chance) instanceof Refusal)) {
        insist(rules.waiting(match.state).includes(seat), `seat ${seat} moved out of turn`);
        return;
      }
      refusals++;
      insist(same(state, match.state), `refusing ${JSON.stringify(action)} changed the state`);
      insist(same(chance.state, match.random.state), 'a refusal drew from the generator');
    });
    insist(refusals > 0, 'no action was refused, so nothing was checked');
  }

  function defaultActionIsLegal(): void {
    eachState((match, random) => {
      const seat = random.pick(rules.waiting(match.state));
      const action = rules.defaultAction(rules.view(match.state, seat));
      insist(action !== undefined, `seat ${seat} has no default action`);
      const result = rules.apply(
        structuredClone(match.state),
        { seat, action, atMs: LATE_MS, fault: 'timeout' },
        random,
      );
      insist(!(result instanceof Refusal), `the default ${JSON.stringify(action)} is refused`);
    });
  }

  function viewLeaksNothing(): void {
    let disguises = 0;
    eachState((match, random) => {
      const viewer = random.pick([...match.names.keys(), 'spectator' as const]);
      const disguised = structuredClone(match.state);
      probes.disguise!(disguised, viewer, random);
      if (!same(disguised, match.state)) disguises++;
      const unchanged = same(rules.view(disguised, viewer), rules.view(match.state, viewer));
      insist(unchanged, `hidden state shows in the view of ${viewer}`);
      insist(
        same(game.overview?.(disguised, false), game.overview?.(match.state, false)),
        'hidden state shows in the overview',
      );
    });
    insist(disguises > 0, 'the disguise changes nothing, so nothing was checked');
  }

  function viewFitsSchema(): void {
    eachState((match, random) => {
      const view = rules.view(
        match.state,
        random.pick([...match.names.keys(), 'spectator' as const]),
      );
      const { error } = rules.viewSchema.safeParse(view);
      insist(!error, `a view does not fit its schema: ${error && firstIssue(error)}`);
    });
  }

  const checks: [string, () => void][] = [
    ['a seed fixes the match', seedFixesMatch],
    ['replaying the record gives the same state', replayGivesState],
    ['a refusal changes nothing, and only waiting seats move', refusalChangesNothing],
    ['the default action is legal', defaultActionIsLegal],
    ['a view fits its schema', viewFitsSchema],
  ];
  return probes.disguise ? [...checks, ['a view leaks nothing', viewLeaksNothing]] : checks;
}

/** A match that a check is about to play, with a generator for the check's own choices. */
export interface TrialMatch<T extends GameTypes> {
  match: Match<T>;
  strategies: Strategy<T>[];
  random: Random;
}

/** Sets up the match of one seed, with strategies that are drawn from the game's own. */
export function startTrial<T extends GameTypes>(
  game: Playable<T>,
  probes: Probes<T>,
  seed: string,
): TrialMatch<T> {
  const { rules } = game;
  const random = Random.fromSeed(seed, 'conformance');
  const { config, names } = probes.plan(random);
  const seats = names.map((name) => ({
    name,
    strategy: random.pick([...game.strategies.keys()]),
  }));
  const header: Header = {
    matchId: 'conformance',
    game: rules.name,
    gameVersion: rules.version,
    seed,
    seats,
    config,
  };
  const strategies = seats.map((seat) => game.strategies.get(seat.strategy)!);
  return { match: new Match(rules, header), strategies, random };
}

/** Runs a check for each of the suite's seeds, and names the seed in any error. */
export function eachSeed(check: (seed: string) => void): void {
  for (let seed = 0; seed < MATCHES; seed++) {
    try {
      check(String(seed));
    } catch (cause) {
      throw new Error(`With seed ${seed}: ${(cause as Error).message}`, { cause });
    }
  }
}

function same(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

function insist(holds: boolean, fault: string): void {
  if (!holds) throw new Error(fault);
}

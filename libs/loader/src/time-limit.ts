import { BreachError, describeThrown, GameError, InputError, type Game } from '@cairn/engine';
import { createContext, Script } from 'node:vm';

/** A lease lasts 2 s, so a service that is held up for this long loses none. */
const RULES_LIMIT_MS = 500;
export const STRATEGY_LIMIT_MS = 2000;

/** A rule that waits without using the processor is at fault once it has timed out this often in a row. */
const MAX_IDLE_TIMEOUTS = 3;
const IN_A_ROW_WITHIN_MS = 10_000;

/** Thrown when the time limit passed because this process was paused. The state may be half changed, and must be rebuilt. */
export class Interrupted extends Error {
  override name = 'Interrupted';
}

// Node can interrupt only a script. The script calls ordinary functions, which are not sandboxed.
const callWork = new Script('work()');
let scope: { work?: () => unknown } | undefined;
let isRunning = false;
/** The game that a timeout is blamed on. */
let runningGame: Game;
/** Names the innermost part of a game that is running. An error or an interruption leaves it set. */
let runningPart: (() => string) | undefined;
const idleTimeouts = new WeakMap<Game, { count: number; lastAtMs: number }>();

/**
 * Runs code that calls a game's rules and does no I/O. Whatever it throws becomes a `GameError`, except
 * for a `BreachError` or an `InputError`. With a user's game, it is interrupted at the time limit.
 *
 * Setting the limit starts a thread, so wrap a whole step and not each rule. Nested calls cost nothing.
 */
export function runRules<Result>(game: Game, work: () => Result, limitMs = RULES_LIMIT_MS): Result {
  try {
    return game.codeHash && !isRunning ? runWithin(limitMs, game, work) : work();
  } catch (cause) {
    const kinds = [GameError, BreachError, InputError, Interrupted];
    if (kinds.some((kind) => cause instanceof kind)) throw cause;
    throw failure(game, describeThrown(cause), { cause });
  } finally {
    if (!isRunning) runningPart = undefined;
  }
}

/** Like `runRules`, for one part of a user's game. `describe` names the part if it fails. */
export function runPart<Result>(game: Game, describe: () => string, work: () => Result): Result {
  return runRules(game, () => {
    const outer = runningPart;
    runningPart = describe;
    const result = work();
    runningPart = outer;
    return result;
  });
}

/** A call of a game's rules, and where its result goes. */
export interface RulesTask {
  game: Game;
  work(): unknown;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/**
 * Runs tasks of any matches in order, until `shouldStop` says so, and returns how many it has settled.
 * They share one time limit, because setting one costs as much as several moves.
 */
export function runTasks(tasks: readonly RulesTask[], shouldStop: () => boolean): number {
  let done = 0;
  const hasNext = (): boolean => done < tasks.length && (done === 0 || !shouldStop());
  function runNext(): void {
    const { game, work, resolve, reject } = tasks[done]!;
    [runningGame, runningPart] = [game, undefined];
    try {
      resolve(runRules(game, work));
    } catch (error) {
      reject(error);
    }
    done++;
  }
  // Shipped games need no limit.
  while (hasNext() && !tasks[done]!.game.codeHash) runNext();
  try {
    if (hasNext())
      runRules(tasks[done]!.game, () => {
        do runNext();
        while (hasNext());
      });
  } catch (timeout) {
    tasks[done++]?.reject(timeout);
  }
  return done;
}

function runWithin<Result>(limitMs: number, game: Game, work: () => Result): Result {
  const context = (scope ??= createContext());
  context.work = work;
  const usageBefore = process.cpuUsage();
  isRunning = true;
  runningGame = game;
  try {
    return callWork.runInContext(context, { timeout: limitMs, displayErrors: false }) as Result;
  } catch (error) {
    if ((error as NodeJS.ErrnoException | undefined)?.code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT')
      throw error;
    const { user, system } = process.cpuUsage(usageBefore);
    // The limit is on the wall clock. A laptop that sleeps in the middle of a rule must not fail the match.
    if ((user + system) / 1000 < limitMs / 2 && countIdleTimeout(runningGame) < MAX_IDLE_TIMEOUTS)
      throw new Interrupted(
        `this process was paused while it ran the rules of ${runningGame.name}`,
      );
    throw failure(runningGame, `it did not return within ${limitMs} ms`);
  } finally {
    isRunning = false;
    context.work = undefined;
  }
}

function failure(game: Game, problem: string, options?: ErrorOptions): GameError {
  return new GameError(game.name, runningPart?.() ?? 'the rules', problem, options);
}

function countIdleTimeout(game: Game): number {
  const lastAtMs = performance.now();
  const earlier = idleTimeouts.get(game);
  const isInARow = earlier && lastAtMs - earlier.lastAtMs < IN_A_ROW_WITHIN_MS;
  const count = isInARow ? earlier.count + 1 : 1;
  idleTimeouts.set(game, { count, lastAtMs });
  return count;
}

import { firstIssue, InputError, type Choice, type Rules } from '@cairn/engine';

/** Throws if a user's function has returned a promise, which nothing in a match waits for. */
export function refusePromise<Value>(returned: Value, who: string): Value {
  if (typeof (returned as PromiseLike<unknown> | undefined)?.then !== 'function') return returned;
  // If the promise were rejected later, Node would end the process with a second error.
  Promise.resolve(returned).catch(() => undefined);
  throw new InputError(`${who} returned a promise, but it must answer at once and cannot be async`);
}

/** Checks what a user's strategy has returned in this process, since the rules trust a strategy's action. */
export function readChoice(rules: Rules, returned: Choice | undefined): Choice {
  const choice = refusePromise(returned, 'a strategy');
  const { data: action, error } = rules.action.safeParse(choice?.action);
  if (error)
    throw new InputError(
      `a strategy must return {action} at once, and this is no action of ${rules.name}: ${firstIssue(error)}`,
    );
  return { action, memory: choice?.memory };
}

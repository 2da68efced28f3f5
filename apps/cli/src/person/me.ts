import { isMe } from '@cairn/arena';
import type { Game, OptionValues, Plan } from '@cairn/engine';

/** Gives a strategy to every seat. Unlike other strategies, `me` is not repeated round the table. */
export function lineUpWithMe(game: Game, plan: Plan, given: readonly string[]): string[] {
  const others = given.filter((strategy) => !isMe(game, strategy));
  const usual = plan.strategies ?? game.defaultStrategies;
  const rest = plan.names
    .slice(given.length)
    .map((_, at) =>
      others.length > 0 ? others[at % others.length]! : usual[(given.length + at) % usual.length]!,
    );
  return [...given, ...rest];
}

/** A game with a clock of its own has the option `deadline`. That becomes 0, for no clock, unless the user has set it. */
export function withoutClock(game: Game, options: OptionValues): OptionValues {
  const schema = game.notices?.deadlineAtMs && game.options['deadline'];
  const isExcluded = Object.keys(options).some((name) =>
    game.options[name]?.excludes?.includes('deadline'),
  );
  if (!schema || schema.minimum || isExcluded) return options;
  return { ...options, deadline: options['deadline'] ?? 0 };
}

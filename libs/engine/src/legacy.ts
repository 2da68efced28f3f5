// The earlier names of a game's parts. They go once no code uses them.
import type { Host, Mode, OptionValues, Plan, Transcripts } from './definition-io';
import type { Game, GameTypes, PartOf } from './game';
import type { Outcome } from './match';
import {
  matchOptions,
  optionHelp,
  optionSyntax,
  readOptionValues,
  type OptionSchemas,
} from './options';

export interface Parameter {
  syntax: string;
  description: string;
  values?: number;
  isLocal?: boolean;
}
export type Rules<T extends GameTypes = GameTypes> = Omit<Game<T>, 'defaultAction'> & {
  defaultAction(view: T['view'], actions?: () => T['action'][]): T['action'] | undefined;
  action: Game<T>['schemas']['action'];
  viewSchema: Game<T>['schemas']['view'];
  turns(state: T['state']): number;
  outcome(state: T['state']): Outcome | undefined;
  announce?: PartOf<T, 'events'>['announce'];
  notice?: unknown;
  deadlineAtMs?(state: T['state']): number | undefined;
};
export type SharedState = PartOf<GameTypes, 'freeRunning'>;
export interface LegacyParts<T extends GameTypes> {
  rules: Rules<T>;
  shared?: PartOf<T, 'freeRunning'>;
  report: Game<T>['text'] & { files?: Game<T>['files'] };
  lines?: Game<T>['text']['terminal'];
  forClass?(config: T['config']): T['config'];
  transcripts?: Transcripts & { parameters: Parameter[] };
  command: {
    description: string;
    parameters: Parameter[];
    example?(): { given: OptionValues; files: Record<string, string> };
    plan(given: OptionValues, host: Host, mode: Mode): Promise<Plan>;
  };
}
const parametersOf = (options: OptionSchemas): Parameter[] =>
  Object.entries(options).map(([name, each]) => ({
    syntax: optionSyntax(name, each),
    description: optionHelp(each),
    ...(each.playOnly && { isLocal: true }),
  }));
export const matchParameters = (game: Game): Parameter[] => parametersOf(matchOptions(game));
export const parameterName = (syntax: string): string =>
  /\w[\w-]*/.exec(syntax)![0].replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
export function givenBy(game: Game, options: Record<string, unknown>): OptionValues {
  const unknown = Object.keys(options).find((name) => !Object.hasOwn(matchOptions(game), name));
  if (unknown !== undefined) readOptionValues(game.name, matchOptions(game), { [unknown]: 1 });
  return options as OptionValues;
}
export function legacyParts(game: Game): LegacyParts<GameTypes> {
  const { input, files } = game;
  return {
    rules: Object.assign(Object.create(game), {
      action: game.schemas.action,
      viewSchema: game.schemas.view,
      turns: game.turns,
      announce: game.events?.announce,
      notice: game.notices,
      deadlineAtMs: game.notices?.deadlineAtMs,
      outcome(state: unknown) {
        const winners = game.winners(state);
        return (
          winners && {
            winners,
            ...(winners.length > 0
              ? { status: 'won' }
              : (game.noWinner?.(state) ?? { status: 'draw' })),
          }
        );
      },
    }),
    shared: game.freeRunning,
    report: { ...game.text, files },
    lines: game.text.terminal,
    forClass: game.notices?.classConfig,
    transcripts: files?.transcripts && {
      ...files.transcripts,
      parameters: parametersOf(files.transcripts.options).map((each) => ({
        ...each,
        values: each.syntax.includes('...') ? 3 : undefined,
      })),
    },
    command: {
      description: game.description,
      parameters: parametersOf(game.options),
      example:
        input.example &&
        (() => ({ given: input.example!().options, files: input.example!().files })),
      plan: async (given, host, mode) =>
        input.plan(
          readOptionValues(
            game.name,
            game.options,
            Object.fromEntries(Object.keys(game.options).map((name) => [name, given[name]])),
          ),
          host,
          mode,
        ),
    },
  };
}

import { createClass } from '../classes/create';
import { createBotMatch } from './match';
import type { CreationContext } from './start';
import { createTableMatch, openTable } from './table';

const functions = { createBotMatch, createClass, openTable, createTableMatch };

export type TaskName = keyof typeof functions;
export type TaskInput<Name extends TaskName> = Parameters<(typeof functions)[Name]>[1];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<(typeof functions)[Name]>>;

/**
 * The tasks that read files and set matches up. They take and return plain data, so any thread can
 * run them.
 */
export const tasks: {
  [Name in TaskName]: (
    context: CreationContext,
    input: TaskInput<Name>,
  ) => Promise<TaskOutput<Name>>;
} = functions;

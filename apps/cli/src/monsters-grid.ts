import { gridMap } from '@cairn/games';
import type { Command } from 'commander';
import { say } from './io/terminal';

/** Adds `cairn grid WIDTH HEIGHT`, the only command that belongs to one game. */
export function addGridCommand(program: Command): void {
  program
    .command('grid')
    .description('print a map for Monsters whose cities lie in a grid')
    .argument('<width>', 'cities from west to east')
    .argument('<height>', 'cities from north to south')
    .action((width, height) => say(gridMap(Number(width), Number(height)).trimEnd()));
}

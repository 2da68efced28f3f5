#!/usr/bin/env node
import { games } from '@cairn/games';
import { exitWith } from './exit';
import { createProgram } from './command-line/program';

async function main(): Promise<unknown> {
  return (await createProgram(games, process.argv.slice(2))).parseAsync();
}

main().catch(exitWith);

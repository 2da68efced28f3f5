#!/usr/bin/env node
import { games } from '@cairn/games';
import { exitWith } from './exit';
import { createProgram } from './program';

createProgram(games).parseAsync().catch(exitWith);

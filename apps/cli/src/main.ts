import { games } from '@cairn/games';
import { exitWith } from './exit';
import { createProgram } from './program';

createProgram(games).parseAsync().catch(exitWith);

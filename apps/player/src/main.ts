import { findGame } from '@cairn/games';
import { runService } from '@cairn/service';
import { startPlayer } from './player';

runService('player', (context) => startPlayer(context, findGame));

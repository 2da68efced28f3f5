import { findGame } from '@cairn/games';
import { runService } from '@cairn/service';
import { startReferee } from './referee';

runService('referee', (context) => startReferee(context, findGame));

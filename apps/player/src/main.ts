import { runService } from '@cairn/service';
import { startPlayer } from './player';

runService('player', startPlayer);

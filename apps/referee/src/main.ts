import { runService } from '@cairn/service';
import { startReferee } from './referee';

runService('referee', startReferee);

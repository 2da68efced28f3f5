import { games } from '@cairn/games';
import { runService } from '@cairn/service';
import { startGateway } from './gateway';

runService('gateway', (context) => startGateway(context, games));

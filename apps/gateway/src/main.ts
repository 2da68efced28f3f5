import { runService } from '@cairn/service';
import { startGateway } from './gateway';

runService('gateway', startGateway);

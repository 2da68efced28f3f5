import { runService } from '@cairn/service';
import { setFlagsFromString } from 'node:v8';
import { startGateway } from './gateway';

// Fast matches leave much garbage, and by default V8 lets the heap grow to four times its live size before it collects.
setFlagsFromString('--heap-growing-percent=40');

runService('gateway', startGateway);

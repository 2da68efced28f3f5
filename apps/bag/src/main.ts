import { findGame } from '@cairn/games';
import { runService } from '@cairn/service';
import { localAddress } from '@cairn/store';
import { Desk } from './desk';
import { listen } from './server';

runService('bag', (context) => {
  const { settings, redis, onError } = context;
  const desk = new Desk(context, findGame);
  const host = settings.bagHost ?? localAddress(redis);
  return listen(host, settings.bagPort, desk.serve.bind(desk), onError);
});

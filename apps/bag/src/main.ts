import { runService } from '@cairn/service';
import { localAddress } from '@cairn/store';
import { RequestHandler } from './request-handler';
import { listen } from './server';

runService('bag', (context) => {
  const { settings, redis, onError } = context;
  const handler = new RequestHandler(context);
  const host = settings.bagHost ?? localAddress(redis);
  return listen(host, settings.bagPort, handler.serve.bind(handler), onError);
});

import { InputError } from '@cairn/engine';
import type { Context, Running } from '@cairn/service';
import { Connections } from './transports/connections';
import { startHttpServer } from './transports/http';
import { startTcpServer } from './transports/tcp/server';
import { Api } from './api/api';

/** Starts the HTTP, WebSocket and TCP servers on one API. All lasting state is in Redis. */
export async function startGateway(context: Context): Promise<Running> {
  const { creators, adminToken } = context.settings;
  if (creators === 'operator' && !adminToken)
    throw new InputError('CAIRN_CREATORS=operator needs a token in CAIRN_ADMIN_TOKEN');
  const api = await Api.open(context);
  const connections = new Connections();
  const [http, lines] = await Promise.all([
    startHttpServer(context, api, connections),
    startTcpServer(context, api, connections),
  ]).catch((error: NodeJS.ErrnoException) => {
    throw error.syscall ? new InputError(`cannot listen: ${error.message}`) : error;
  });

  return {
    details: { port: http.port, tcpPort: lines.port },
    // There is nothing to hand over: clients reconnect to any gateway and resend unanswered
    // requests.
    async stop() {
      api.close();
      await Promise.all([http.close(), lines.close()]);
    },
  };
}

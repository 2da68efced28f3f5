import { InputError, type Game } from '@cairn/engine';
import type { Context, Running } from '@cairn/service';
import { Connections } from './doors/connections';
import { openHttpDoor } from './doors/http';
import { openLineDoor } from './doors/lines/server';
import { Desk } from './operations/desk';

/** Opens the three doors onto one desk. Nothing is kept here that Redis does not have. */
export async function startGateway(context: Context, games: readonly Game[]): Promise<Running> {
  const { creators, adminToken } = context.settings;
  if (creators === 'operator' && !adminToken)
    throw new InputError('CAIRN_CREATORS=operator needs a token in CAIRN_ADMIN_TOKEN');
  const desk = await Desk.open(context, games);
  const connections = new Connections();
  const [http, lines] = await Promise.all([
    openHttpDoor(context, desk, connections),
    openLineDoor(context, desk, connections),
  ]).catch((error: NodeJS.ErrnoException) => {
    throw error.syscall ? new InputError(`cannot listen: ${error.message}`) : error;
  });

  return {
    details: { port: http.port, tcpPort: lines.port },
    // Clients come back by themselves, to any gateway, and send again what was not answered.
    async stop() {
      desk.close();
      await Promise.all([http.close(), lines.close()]);
    },
  };
}

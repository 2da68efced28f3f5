import type { GatewayClient } from '@cairn/client/gateway';
import type { OutputOf, Update } from '@cairn/protocol/gateway';
import type { Watched } from '../match/use-watch';

/** What each kind of projector screen is given. */
export interface ProjectorProps extends Watched {
  matchId: string;
  /** A client that holds the class's key. */
  host: GatewayClient;
  update: Update;
  invitation: OutputOf<'classOf'> | undefined;
}

import { firstIssue, parseQuickly } from '@cairn/engine';
import { GatewayError, HEARTBEAT_MS, socketRequestSchema, type SocketReply } from '@cairn/protocol';
import type { WebSocket } from 'ws';
import type { Subscription } from '../feeds/subscription';
import { LIMITS } from '../limits';
import { callerOf } from '../api/caller';
import type { Api } from '../api/api';
import type { Connections } from './connections';

const MAX_WAITING_MESSAGES = 100;
const CLOSE_REFUSED = 1008;
/** A quick heartbeat is left out if another message was sent this recently. */
const QUICK_HEARTBEAT_GAP_MS = 500;

/** Serves one WebSocket, which watches one match and may move in it. Messages are handled in order. */
export function serveSocket(
  socket: WebSocket,
  address: string,
  api: Api,
  connections: Connections,
): void {
  // A connection over the limit is refused at its first message, unless that has a valid secret.
  const overLimit = connections.admit(address, socket);
  let caller = callerOf(address);
  let watched: Subscription | undefined;
  let served = Promise.resolve();
  let waiting = 0;
  let answersPings = true;
  let wantsQuickHeartbeat = false;
  let sentAtMs = 0;

  function send(reply: SocketReply): void {
    sentAtMs = performance.now();
    if (socket.bufferedAmount > LIMITS.cutAtUnsentBytes) socket.terminate();
    else socket.send(JSON.stringify(reply));
  }

  /** A refusal of anything but a move ends the connection. */
  function refuse(error: unknown, turn?: number): void {
    const refusal = api.refusal(error);
    send({ type: 'refused', ...refusal.toJSON(), turn, dropped: refusal.isDropped || undefined });
    if (turn === undefined || refusal.refused === 'TOO_FAST')
      socket.close(CLOSE_REFUSED, refusal.refused);
  }

  async function serve(text: string): Promise<void> {
    const request = parse(text);
    if (request.type === 'move') {
      if (!watched) throw new GatewayError('BAD_REQUEST', 'watch a match before you move in it');
      const [{ turn }, subscription] = [request, watched];
      subscription.onMove();
      return api.moveFor(subscription, request, caller).then(
        (next) => {
          send({ type: 'moved', turn, next });
          subscription.onAnswer({ turn, nextTurn: next?.turn });
        },
        (error: GatewayError) => {
          refuse(error, turn);
          subscription.onAnswer({ turn, refusal: error });
        },
      );
    }
    if (watched) throw new GatewayError('BAD_REQUEST', 'a socket watches one match');
    const { matchId, secret, after } = request;
    caller = callerOf(address, secret);
    wantsQuickHeartbeat = !!request.quickHeartbeat;
    if (overLimit) {
      const isValid = await api.hasValidSecret(caller, { matchId });
      const isOpen = socket.readyState === socket.OPEN;
      if (!isValid || !isOpen || !connections.admitBySecret(caller.hash!, socket)) throw overLimit;
    }
    const subscription = await api.watch(matchId, after, caller, {
      turnsOnly: request.updates === 'turns',
      isBehind: () => socket.bufferedAmount > LIMITS.pauseAtUnsentBytes,
      onUnchanged() {
        if (wantsQuickHeartbeat && performance.now() - sentAtMs > QUICK_HEARTBEAT_GAP_MS)
          send({ type: 'heartbeat' });
      },
      send(update) {
        send(update);
        // Close only after any move in progress has been answered.
        if (update.end || update.dismissed) served = served.then(() => socket.close());
      },
    });
    watched = subscription;
    if (socket.readyState !== socket.OPEN) subscription.close();
  }

  const heartbeat = setInterval(() => {
    if (!answersPings || (!watched && waiting === 0)) return socket.terminate();
    answersPings = false;
    socket.ping();
    // Once a match is watched, a quick heartbeat says that Redis answers, which this one does not.
    if (!wantsQuickHeartbeat || !watched) send({ type: 'heartbeat' });
  }, HEARTBEAT_MS);
  socket.on('pong', () => (answersPings = true));
  socket.on('close', () => {
    clearInterval(heartbeat);
    watched?.close();
  });
  socket.on('message', (frame) => {
    if (socket.readyState !== socket.OPEN) return;
    if (++waiting > MAX_WAITING_MESSAGES)
      return refuse(
        new GatewayError(
          'TOO_FAST',
          `at most ${MAX_WAITING_MESSAGES} messages may wait for their answers`,
        ),
      );
    served = served
      .then(() => (socket.readyState === socket.OPEN ? serve(frame.toString()) : undefined))
      .catch(refuse)
      .finally(() => waiting--);
  });
}

function parse(text: string): ReturnType<typeof socketRequestSchema.parse> {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw new GatewayError('BAD_REQUEST', 'a message is one JSON object');
  }
  const { data, error } = parseQuickly(socketRequestSchema, json);
  if (error) throw new GatewayError('BAD_REQUEST', firstIssue(error));
  return data;
}

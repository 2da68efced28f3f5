import { GatewayError, type InboxMessage } from '@cairn/protocol';
import { sendToInbox } from '@cairn/store';
import { randomUUID } from 'node:crypto';
import type { Feed } from '../feeds/feed';
import type { ApiContext } from './context';

/** A ack can be lost on its way, so a message is sent again. The referee takes it once. */
const RESEND_AFTER_MS = 3000;
const MAX_SENDS = 10;

/** Sends a message to a phased match's referee, and resolves once `isInLog` finds it in the log. Only the log knows. */
export async function sendToReferee(
  { redis }: ApiContext,
  feed: Feed,
  message: InboxMessage,
  isInLog: () => boolean | Promise<boolean>,
): Promise<void> {
  for (let sends = 0; sends < MAX_SENDS; sends++) {
    const correlationId = randomUUID();
    const acked = feed.waitForAck(correlationId, RESEND_AFTER_MS);
    const sent = await sendToInbox(redis, feed.matchId, { ...message, correlationId });
    const ack = sent === 'SENT' ? await acked : { rule: sent, reason: 'the match is over' };
    if (ack === undefined || sent !== 'SENT') await feed.refresh();
    if (await isInLog()) return;
    if (ack) throw new GatewayError(ack.rule, ack.reason);
  }
  throw new GatewayError(
    'UNCONFIRMED',
    'no referee has answered yet; it is stored, and counts if it was in time',
  );
}

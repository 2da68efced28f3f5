import { GatewayError, type InboxMessage } from '@cairn/protocol';
import { sendToInbox } from '@cairn/store';
import { randomUUID } from 'node:crypto';
import type { Feed } from '../feeds/feed';
import type { Office } from './office';

/** A verdict can be lost on its way, so a letter is sent again. The referee takes it once. */
const SEND_EVERY_MS = 3000;
const SENDINGS = 10;

/** Sends a letter to a phased match's referee, and resolves once `isDone` finds it in the log. Only the log knows. */
export async function submit(
  { redis }: Office,
  feed: Feed,
  letter: InboxMessage,
  isDone: () => boolean | Promise<boolean>,
): Promise<void> {
  for (let sending = 0; sending < SENDINGS; sending++) {
    const receipt = randomUUID();
    const heard = feed.verdictOn(receipt, SEND_EVERY_MS);
    const sent = await sendToInbox(redis, feed.matchId, { ...letter, receipt });
    const verdict = sent === 'SENT' ? await heard : { rule: sent, reason: 'the match is over' };
    if (verdict === undefined || sent !== 'SENT') await feed.refresh();
    if (await isDone()) return;
    if (verdict) throw new GatewayError(verdict.rule, verdict.reason);
  }
  throw new GatewayError(
    'UNCONFIRMED',
    'no referee has answered yet; it is stored, and counts if it was in time',
  );
}

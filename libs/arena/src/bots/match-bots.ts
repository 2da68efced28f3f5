import { grouped, InputError, type Header, type Rules, type Seat } from '@cairn/engine';
import { Bot, type Listener, type IdlePrograms } from './bot';
import type { Ending } from './lines';
import { isBot } from './named';

const MAX_BOTS = 64;

/** The bots of one match, by seat. */
export type Bots = ReadonlyMap<Seat, Bot>;

/** Starts the bots that a header names, lends them to `use`, and ends them with the result that it gives. */
export async function withBots<Result extends { end: Ending }>(
  rules: Rules,
  header: Header,
  {
    idlePrograms,
    stopped,
    ...listener
  }: Listener & { idlePrograms?: IdlePrograms; stopped?: AbortSignal },
  use: (bots: Bots) => Promise<Result>,
): Promise<Result> {
  const bots = new Map(
    botSeats(header).map((seat) => [
      seat,
      new Bot(header.seats[seat]!.strategy, rules, header, seat, listener, idlePrograms),
    ]),
  );
  const dismissAll = (): void => bots.forEach((bot) => bot.dismiss());
  stopped?.addEventListener('abort', dismissAll);
  let result: Result | undefined;
  try {
    if (stopped?.aborted) dismissAll();
    else await Promise.all([...bots.values()].map((bot) => bot.greet()));
    return (result = await use(bots));
  } finally {
    stopped?.removeEventListener('abort', dismissAll);
    await Promise.all([...bots.values()].map((bot) => bot.end(result?.end)));
  }
}

/** The seats that users' bots play. Throws an `InputError` if they are too many. */
export function botSeats({ seats }: Pick<Header, 'seats'>): Seat[] {
  const taken = [...seats.keys()].filter((seat) => isBot(seats[seat]!.strategy));
  if (taken.length <= MAX_BOTS) return taken;
  throw new InputError(
    `each seat of a bot is a process, and a match may have ${MAX_BOTS}, not ${grouped(taken.length)}`,
  );
}

import {
  playLocally,
  playMatch,
  Refusal,
  strategyPlayers,
  type Game,
  type Match,
  type Players,
  type Seat,
  type Step,
} from '@cairn/engine';
import type { Bot } from './bots/bot';

/** Whoever plays a seat in place of a built-in strategy, such as a user's bot or a person. */
export type SeatPlayer = Pick<Bot, 'ask' | 'move'>;
export type SeatPlayers = ReadonlyMap<Seat, SeatPlayer>;

/** Plays a match in this process. Without bots it waits for nothing, and is much faster. */
export function playHere(
  game: Game,
  match: Match,
  bots: SeatPlayers,
): Iterable<Step> | AsyncIterable<Step> {
  const strategies = match.header.seats.map(({ strategy }) => game.strategies.get(strategy)!);
  if (bots.size === 0) return playLocally(match, strategies);
  return awaitingPlayers(match, withBotPlayers(match, bots, strategyPlayers(match, strategies)));
}

async function* awaitingPlayers(match: Match, players: Players): AsyncGenerator<Step> {
  for (const step of playMatch(match, players)) {
    if (step instanceof Promise) await step;
    else yield step;
  }
}

/** Has the bots play their seats, and leaves the other seats to `builtIn`. */
function withBotPlayers(match: Match, bots: SeatPlayers, builtIn: Players): Players {
  const pending = new Map<Seat, (atMs: number) => Promise<Step | undefined>>();

  async function askBot(seat: Seat): Promise<void> {
    const [bot, prompt] = [bots.get(seat)!, match.prompt(seat)];
    const answer = await bot.ask(prompt);
    pending.set(seat, async (atMs) => {
      // A player that has been dismissed makes no move, even if it has tried an illegal one.
      let step: Step | undefined;
      await bot.move(prompt, answer, (move) => {
        const played = match.play({ ...move, seat, atMs });
        if (played instanceof Refusal) return played;
        step = played;
        return undefined;
      });
      return step;
    });
  }

  return {
    ask: (seats) =>
      Promise.all([
        builtIn.ask(seats.filter((seat) => !bots.has(seat))),
        ...seats.filter((seat) => bots.has(seat)).map(askBot),
      ]),
    move: (seat, atMs) => pending.get(seat)?.(atMs) ?? builtIn.move(seat, atMs),
  };
}

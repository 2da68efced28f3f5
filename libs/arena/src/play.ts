import {
  callsOf,
  choose,
  playLocally,
  Refusal,
  stillAsked,
  strategyKey,
  type Choice,
  type Match,
  type Playable,
  type Step,
} from '@cairn/engine';
import type { Bots } from './bots/match-bots';

/** Plays a match in this process. With no bots, there is nothing to wait for, and it goes much faster. */
export function playHere(
  game: Playable,
  match: Match,
  bots: Bots,
): Iterable<Step> | AsyncIterable<Step> {
  if (bots.size > 0) return playWithBots(game, match, bots);
  return playLocally(
    match,
    match.header.seats.map(({ strategy }) => game.strategies.get(strategy)!),
  );
}

/** As `playLocally`, in the same order. */
async function* playWithBots(
  { rules, strategies }: Playable,
  match: Match,
  bots: Bots,
): AsyncGenerator<Step> {
  const { state, header } = match;
  const key = strategyKey(header.seed);
  const memories: unknown[] = [];
  if (rules.outcome(state)) return;

  for (const { seats, atMs } of callsOf(match)) {
    if (seats.length === 0) break;
    const prompts = seats.map((seat) => ({
      seat,
      turn: match.turnOf(seat),
      view: rules.view(state, seat),
      memory: memories[seat],
    }));
    const answers = await Promise.all(
      prompts.map(
        (prompt) =>
          bots.get(prompt.seat)?.ask(prompt) ??
          choose(rules, strategies.get(header.seats[prompt.seat]!.strategy)!, key, prompt),
      ),
    );
    const bySeat = new Map(
      prompts.map((prompt, at) => [prompt.seat, { prompt, answer: answers[at]! }]),
    );
    for (let asked = seats, at = 0; at < asked.length; asked = stillAsked(match, asked, ++at)) {
      const seat = asked[at]!;
      const { prompt, answer } = bySeat.get(seat)!;
      const bot = bots.get(seat);
      let step: Step | Refusal | undefined;
      if (bot) {
        await bot.move(prompt, answer, (move) =>
          (step = match.play({ ...move, seat, atMs })) instanceof Refusal ? step : undefined,
        );
      } else {
        const { action, memory } = answer as Choice;
        [step, memories[seat]] = [match.apply({ seat, action, atMs }), memory];
      }
      // Its bot has been dismissed.
      if (!step) return;
      if (step instanceof Refusal)
        throw new Error(`${match.names[seat]} broke the rule ${step.rule}: ${step.reason}`);
      yield step;
      if (rules.outcome(state)) return;
    }
  }
  throw new Error('The match has no outcome, but no seat may act.');
}

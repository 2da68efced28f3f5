import { absenceIn, type RecordReader, type Step } from '@cairn/engine';

/** Describes a recorded match in text, as `reader` replays its `steps`. It throws at the first illegal step. */
export function* storyOf(reader: RecordReader, steps: Iterable<Step>): Generator<string> {
  let isFirst = true;
  for (const { entry, events } of steps) {
    const { game, match } = reader.current;
    const { header, names } = match;
    if (isFirst) {
      yield `${header.matchId}: ${header.game}, seed ${header.seed}`;
      yield* [header.seats.map(({ name, strategy }) => `${name} (${strategy})`).join(', '), ''];
    }
    isFirst = false;
    if (entry.kind === 'leave') yield* [absenceIn(entry, match)?.text ?? []].flat();
    if (entry.kind === 'act' && entry.fault)
      yield `${names[entry.seat]} gets the default action at turn ${entry.turn} (${match.left.has(entry.seat) ? 'left' : entry.fault})`;
    yield* events.flatMap((event) => game.text.tell(event, names) ?? []);
    if (entry.kind === 'end') yield* ['', game.text.summary(match.finished(entry))];
  }
}

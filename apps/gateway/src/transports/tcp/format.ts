import { counted, listNames, type Game } from '@cairn/engine';
import { formatQuestion, table } from '@cairn/terminal';
import type { LineReply, Table, Update } from '@cairn/protocol';
import { isDeepStrictEqual } from 'node:util';
import { COMMANDS } from './parse';

const MAX_NAMES_SHOWN = 12;

export const HELP = `${table(Object.values(COMMANDS).map(([usage, does]) => [usage, does]))}\nIn a game, type your move when you are asked for it.`;

export function formatTable({ name, game, players, seated, seats }: Table): string {
  const who = listNames(
    players.map((player) =>
      player.ready && !player.isBot ? `${player.name} (ready)` : player.name,
    ),
    MAX_NAMES_SHOWN,
  );
  return `Table ${name} (${game}), ${seated} of ${seats} seats: ${who}`;
}

/** Formats what is new in an update as lines. `last` is the previous update on this connection, and `asked` its last question. */
export function formatUpdate(
  game: Game,
  update: Update,
  last: Update | undefined,
  asked?: LineReply,
): LineReply[] {
  const { names, name, news, turn, view, end } = update;
  const replies: LineReply[] = [];
  if (!last && !end) {
    const others = names?.length
      ? `, with ${counted(names.length, 'player')}: ${listNames(names, MAX_NAMES_SHOWN)}`
      : '';
    replies.push({
      type: 'info',
      text: `You are ${name === null ? 'watching' : `${name} in`} a game of ${update.game}${others}.`,
    });
  }
  for (const { text } of news) if (text !== undefined) replies.push({ type: 'news', text });
  const [progress, before] = [view, last?.view].map(
    (each) => each && name === null && !end && game.text.terminal?.progress?.(each),
  );
  if (progress && progress !== before) replies.push({ type: 'info', text: progress });
  if (turn !== null && (turn !== last?.turn || deadlineMoved(update, last)))
    replies.push(withoutRepeat(formatAsk(game, turn, update), asked));
  if (turn === null && name !== null && !end && last?.turn !== null)
    replies.push({
      type: 'wait',
      text: last ? '' : 'You have no move to make now; any that you made stands.',
    });
  if (end) replies.push({ type: 'end', text: end.text });
  return replies;
}

export function formatAsk(
  game: Game,
  turn: number,
  { view, actions, deadlineInMs }: Update,
): LineReply {
  const question = formatQuestion(game, view, actions);
  const clock = deadlineInMs === null ? '' : ` (${Math.round(deadlineInMs / 1000)} s left)`;
  return { type: 'ask', text: `${question}${clock}.`, turn, deadlineInMs, view, actions };
}

/** If only the time left has changed, the last line of a question is enough. */
function withoutRepeat(ask: LineReply, asked: LineReply | undefined): LineReply {
  const partsOf = (reply?: LineReply): unknown[] => [reply?.turn, reply?.view, reply?.actions];
  if (!isDeepStrictEqual(partsOf(ask), partsOf(asked))) return ask;
  return { ...ask, text: ask.text.slice(ask.text.lastIndexOf('\n') + 1) };
}

/** The time left grows only when a deadline is set, or is extended after an outage. */
function deadlineMoved({ deadlineInMs }: Update, last: Update | undefined): boolean {
  return (deadlineInMs ?? 0) > (last?.deadlineInMs ?? 0);
}

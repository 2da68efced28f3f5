import { counted, noWinner, type PartOf } from '@cairn/engine';
import { copies, goodOf, inValueOrder, type Card } from './goods';
import type { Event, Sheriff } from './rules';
import { profit, scores, type Score } from './score';

/** "3 Apple, 1 Silk", in the order in which each good first comes. */
function listed(cards: readonly Card[]): string {
  return (
    [...new Set(cards)].map((card) => `${copies(cards, card)} ${goodOf(card).name}`).join(', ') ||
    'nothing'
  );
}

function tellTreatment(event: Event & { type: 'treat' }): string {
  const { paid, confiscated } = event;
  const [sheriff, merchant] = [`seat ${event.sheriff}`, `seat ${event.merchant}`];
  const coins = counted(Math.abs(paid), 'coin');
  if (event.treatment === 'wave') return `${sheriff} waves ${merchant} through`;
  if (event.treatment === 'bribe') return `${sheriff} takes ${merchant}'s bribe of ${coins}`;
  return confiscated.length > 0
    ? `${sheriff} inspects ${merchant} and confiscates ${listed(confiscated)}; ${merchant} pays ${coins}`
    : `${sheriff} inspects ${merchant} and finds it honest; ${sheriff} pays ${coins}`;
}

function tellScore({ seat, coins, stall, bonusCards, titles, total }: Score): string {
  const parts: [points: number, what: string][] = [
    [coins, 'coins'],
    [profit(stall), `stall: ${listed(inValueOrder(stall))}`],
    [profit(bonusCards), `bonus cards: ${listed(inValueOrder(bonusCards))}`],
    ...titles.map(({ title, good, bonus }): [number, string] => [
      bonus,
      `${title} of ${goodOf(good).name}`,
    ]),
  ];
  return [
    `seat ${seat} scores ${total}`,
    ...parts.map(([points, what]) => `${String(points).padStart(7)}  ${what}`),
  ].join('\n');
}

/** Sheriff's output is the course's ranking. The story is told by `cairn replay`, with seats counted from 0. */
export const text: PartOf<Sheriff, 'text'> = {
  exactOutput: true,

  tell(event) {
    switch (event.type) {
      case 'turn':
        return `round ${event.round}, turn ${event.sheriff + 1}: seat ${event.sheriff} is sheriff`;
      case 'pack': {
        const { merchant, hand, bag, declare, bribe } = event;
        const offer = bribe > 0 ? `offers ${counted(bribe, 'coin')}` : 'offers nothing';
        return `  seat ${merchant} draws ${hand.join(' ')}\n    packs ${listed(bag)}; declares ${goodOf(declare).name}; ${offer}`;
      }
      case 'treat': {
        const { sheriff, merchant, coins } = event;
        return `  ${tellTreatment(event)}\n    coins: seat ${sheriff} has ${coins.sheriff}, seat ${merchant} has ${coins.merchant}`;
      }
      case 'scores':
        return `\n${event.scores.map(tellScore).join('\n')}`;
    }
  },

  summary({ header, state, end }) {
    if (end.status !== 'won') return noWinner(end);
    return scores(state.players)
      .sort((one, other) => other.total - one.total)
      .map(({ seat, total }) => `${seat} ${header.seats[seat]!.strategy.toUpperCase()} ${total}`)
      .join('\n');
  },

  json: ({ header, state }) => ({
    players: scores(state.players).map(({ seat, total }) => ({
      ...header.seats[seat],
      score: total,
    })),
  }),
};

import { isMe, type SeatPlayers } from '@cairn/arena';
import type { Match, Seat } from '@cairn/engine';
import type { Answers } from '../io/answers';
import { show } from '../io/terminal';
import type { Steps } from '../recording';
import { Person, type News } from './person';

/** The person at the terminal in a match of `cairn play`, whose log this process follows. */
export class PersonInMatch {
  readonly players: SeatPlayers;

  private constructor(
    private readonly match: Match,
    private readonly seats: readonly Seat[],
    private readonly person: Person,
  ) {
    this.players = new Map(seats.map((seat) => [seat, person.playerFor(match.names[seat]!)]));
  }

  /** Returns nothing if no seat has the strategy `me`. */
  static of(match: Match, answers: Answers, interrupted: AbortSignal): PersonInMatch | undefined {
    const { game, header } = match;
    const seats = header.seats.flatMap(({ strategy }, seat) => (isMe(game, strategy) ? seat : []));
    if (seats.length === 0) return undefined;
    return new PersonInMatch(match, seats, new Person(game, answers, interrupted));
  }

  get gone(): AbortSignal {
    return this.person.gone;
  }

  readonly onNews = (seat: Seat, news: readonly News[]): void => {
    if (this.seats.includes(seat)) this.person.tell(news);
  };

  /** Passes the steps through, and shows the person as much of them as their seats may know. */
  async *follow(steps: Steps): Steps {
    const { match, seats, person } = this;
    const yours = seats.map((seat) => `${match.names[seat]} (seat ${seat})`);
    show(`You are ${yours.join(' and ')} in a game of ${match.game.name}. Ctrl-C stops the match.`);
    let seq = 0;
    for await (const batch of steps) {
      for (const { entry, events } of batch) {
        seq++;
        for (const seat of seats) person.tell(this.newsFor(seat, seq, events));
        if (entry.kind !== 'end') continue;
        person.close();
        if (entry.status !== 'failed' && match.isOver)
          person.showLastView(match.game.view(match.state, seats[0]!));
      }
      yield batch;
    }
  }

  private newsFor(seat: Seat, seq: number, events: unknown[]): News[] {
    const { game, names } = this.match;
    return events.flatMap((whole) => {
      const event = game.events?.announce?.(whole, seat);
      return event ? { seq, text: game.text.tell(event, names) } : [];
    });
  }
}

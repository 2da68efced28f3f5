import { counted, sum } from '@cairn/engine';
import { BLACK_BAGS, HAND_SIZE, isWinning, type Tally } from '../bags';
import { BagChoice } from './bag-choice';
import { isWhite, pairOf, partnerOf } from './bag-names';
import { playerIn, saysStopped, type Statement } from './statements';

/** Reports a broken rule at a line of the file that is being checked. */
export type Complain = (line: number, rule: string, message: string) => void;

/** The starting contents of X, Y and Z, and of all three pooled. */
export interface KnownBags {
  each: Tally[];
  pooled: Tally;
}

type Move = Statement & { type: 'draw' | 'discard' };

const BLACK: readonly string[] = BLACK_BAGS;

/** Follows one player's file, and complains of each rule that it breaks. */
export class PlayerAudit {
  hand: number[] = [];
  moves = 0;
  discards = 0;
  handsShown = 0;
  lastLine = 0;
  /** The line on which the file says that its own player has won. */
  winLine: number | undefined;
  /** The number that the file's own lines give its player. */
  player: number | undefined;
  /** Another player that the file names as the winner. */
  otherWinner: number | undefined;
  /** Whether a line after the last move says that the game was stopped with no winner. */
  saysStopped = false;

  private readonly choice = new BagChoice();
  private lastBag: string | undefined;
  private dealing = true;
  private lastMove: Move['type'] = 'draw';
  /** The moves before the first line that shows a hand. They reveal whether the first hand's draws were logged. */
  private early: Move[] | undefined = [];

  constructor(
    private readonly complain: Complain,
    private readonly bags?: KnownBags,
  ) {}

  read(statement: Statement): void {
    // Such a line may also show the final hand.
    if (statement.type === 'other' || statement.type === 'hand')
      this.saysStopped ||= saysStopped(statement.text);
    if (statement.type === 'other') return;
    if (statement.type === 'win') {
      if (statement.winner === this.player) this.winLine ??= statement.line;
      else this.otherWinner = statement.winner;
      return;
    }
    this.lastLine = statement.line;
    this.player ??= playerIn(statement.text);
    if (statement.type === 'hand') return this.readHand(statement.hand, statement.line);

    this.moves++;
    this.saysStopped = false;
    if (statement.type === 'deal') this.drawFrom(statement.bag, statement.line);
    else if (!this.early) this.move(statement);
    else if (this.early.push(statement) > HAND_SIZE + 1) this.begin([]);
  }

  /** Checks what only the end of the file can show. */
  finish(): void {
    if (this.early) this.begin([]);
    this.choice.finish(this.complain);
    const { hand } = this;
    if (hand.length !== HAND_SIZE) {
      const held = counted(hand.length, 'pebble');
      this.complain(this.lastLine, 'ENDS_WITH_TEN', `the player ends with ${held}, not ten`);
    }
    if (this.winLine !== undefined && !isWinning(hand)) {
      const held = `${counted(hand.length, 'pebble')} weighing ${sum(hand)}`;
      this.complain(this.winLine, 'FALSE_WIN', `the player claims the win with ${held}`);
    }
  }

  private readHand(shown: number[], line: number): void {
    // An empty hand before the deal says nothing of how the deal will be logged.
    if (this.early?.length === 0 && shown.length === 0) return;
    this.handsShown++;
    if (this.early) this.begin(handBefore(this.early, shown));
    if (!sameInAnyOrder(shown, this.hand)) {
      const message = `the hand is [${shown.join(', ')}], but the moves give [${this.hand.join(', ')}]`;
      this.complain(line, 'HAND_FOLLOWS_MOVE', message);
    }
    // The check continues from the hand that the file shows, so that one mistake is not reported again on every later line.
    this.hand = shown;
  }

  private begin(hand: number[]): void {
    const early = this.early ?? [];
    this.early = undefined;
    this.hand = hand;
    this.dealing = hand.length < HAND_SIZE;
    for (const weight of new Set(hand)) this.checkExists(weight, early[0]?.line ?? this.lastLine);
    for (const move of early) this.move(move);
  }

  private move(move: Move): void {
    const { type, line } = move;
    if (this.dealing && type === 'discard' && this.hand.length < HAND_SIZE) {
      const held = counted(this.hand.length, 'pebble');
      this.complain(line, 'FIRST_HAND', `the first discard is from ${held}, not ten`);
    }
    this.dealing &&= type === 'draw' && this.hand.length < HAND_SIZE;
    if (isWinning(this.hand)) {
      this.complain(line, 'STOPS_AT_100', 'the player plays on from ten pebbles that weigh 100');
    }
    if (!this.dealing && type === this.lastMove) {
      this.complain(line, 'ALTERNATE', `two ${type}s running: discards and draws must alternate`);
    }
    this.lastMove = type;
    if (type === 'draw') this.draw(move);
    else this.discard(move);
  }

  private draw({ weight, bag, line }: Move): void {
    if (this.dealing && this.lastBag && bag !== this.lastBag) {
      const message = `a first hand comes from one bag, but this one goes from ${this.lastBag} to ${bag}`;
      this.complain(line, 'FIRST_HAND', message);
    }
    if (!this.dealing) this.choice.add(bag, line);
    this.drawFrom(bag, line);
    this.hand.push(weight);
    this.checkExists(weight, line, this.dealing ? bag : undefined);
  }

  private drawFrom(bag: string, line: number): void {
    this.lastBag = bag;
    if (pairOf(bag) < 0) this.complain(line, 'BLACK_BAG', `a draw from ${bag}, not X, Y or Z`);
  }

  private discard({ weight, bag, line }: Move): void {
    this.discards++;
    const due = partnerOf(this.lastBag ?? '');
    if (due ? bag !== due : !isWhite(bag)) {
      const why = due
        ? `the last draw was from ${this.lastBag}, so it belongs in ${due}`
        : 'that is not A, B or C';
      this.complain(line, 'WHITE_BAG', `a discard to ${bag}, but ${why}`);
    }
    const at = this.hand.indexOf(weight);
    if (at >= 0) this.hand.splice(at, 1);
    else this.complain(line, 'NOT_IN_HAND', `a ${weight} is discarded, but the hand has none`);
  }

  /** Discards move pebbles between pairs of bags, so only a first hand can be checked against a single bag's file. */
  private checkExists(weight: number, line: number, firstBag?: string): void {
    const own = this.bags?.each[BLACK.indexOf(firstBag ?? '')];
    const source = own ?? this.bags?.pooled;
    const exist = source ? (source[weight] ?? 0) : weight > 0 ? Infinity : 0;
    const held = this.hand.filter((pebble) => pebble === weight).length;
    if (held <= exist) return;
    const where = own ? `bag ${firstBag}` : 'the bags';
    const message = `the hand holds ${held} of weight ${weight}, but ${where} began with ${exist}`;
    this.complain(line, 'PEBBLE_EXISTS', message);
  }
}

/** Undoes the moves before the first hand shown. What is left is a first hand that was not logged. */
function handBefore(moves: Move[], shown: number[]): number[] {
  const hand = [...shown];
  for (const { type, weight } of moves.toReversed()) {
    if (type === 'discard') hand.push(weight);
    else if (hand.includes(weight)) hand.splice(hand.indexOf(weight), 1);
    else return [];
  }
  return hand;
}

function sameInAnyOrder(one: number[], other: number[]): boolean {
  return one.toSorted().join() === other.toSorted().join();
}

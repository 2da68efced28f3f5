import { quote } from '@cairn/engine';
import { moveText } from '../text';
import type { Complain } from './player';
import type { Statement } from './statements';

const RULE = 'EXACT_WORDING';

/** For `--strict`: requires exactly the lines that Cairn writes. The closing line is optional. */
export class ExactWording {
  private readonly closing: RegExp;
  private hand: number[] = [];
  private last: Statement | undefined;

  constructor(
    private readonly complain: Complain,
    private readonly name: string,
  ) {
    this.closing = new RegExp(`^${name}( has won| stops: (no winner|player[1-9]\\d* has won))$`);
  }

  read(statement: Statement): void {
    const fault = this.faultOf(statement);
    if (fault) this.complain(statement.line, RULE, fault);
    this.last = statement;
  }

  finish(): void {
    if (this.last && isMove(this.last)) this.complain(this.last.line, RULE, 'no hand line follows');
  }

  private faultOf(statement: Statement): string | undefined {
    const { last, name } = this;
    const expected = this.lineFor(statement);
    if (last && this.closing.test(last.text)) return 'nothing may follow the closing line';
    if (!last && statement.type !== 'draw') return 'a file begins with the draws of the first hand';
    if ((statement.type === 'hand') !== (last !== undefined && isMove(last))) {
      return 'each draw and discard is followed by one hand line';
    }
    if (expected === undefined) {
      return this.closing.test(statement.text)
        ? undefined
        : `${quote(statement.text)} is no line of the format`;
    }
    return statement.text === `${name} ${expected}` ? undefined : `expected '${name} ${expected}'`;
  }

  private lineFor(statement: Statement): string | undefined {
    if (statement.type === 'hand') {
      const { hand: before, last } = this;
      const shown = statement.hand;
      this.hand = [...shown];
      // Of several pebbles with the same weight, any one may be discarded.
      const allowed = before.flatMap((weight, at) =>
        last?.type === 'discard' && weight === last.weight ? [before.toSpliced(at, 1)] : [],
      );
      const expected = allowed.find((hand) => hand.join() === shown.join()) ?? allowed[0] ?? before;
      return `hand is ${expected.join(', ')}`;
    }
    if (!isMove(statement)) return undefined;
    const { type, weight, bag } = statement;
    if (type === 'draw') this.hand.push(weight);
    return moveText(type, weight, bag);
  }
}

function isMove(statement: Statement): statement is Statement & { type: 'draw' | 'discard' } {
  return statement.type === 'draw' || statement.type === 'discard';
}

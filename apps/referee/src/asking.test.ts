import { defaultNames, Match } from '@cairn/engine';
import { findGame } from '@cairn/games';
import { Asking } from './asking';

const { rules } = findGame('sheriff', 1);
const EMPTY = { bag: [], declare: 0, bribe: 0 };
const OFFER = { ...EMPTY, bribe: 1 };

/** Sheriff for four, where seats 1 to 3 were asked at time 0. A seat outside has 100 ms. */
function asked(...outside) {
  const seats = defaultNames(4).map((name) => ({ name, strategy: 'any' }));
  const match = new Match(rules, {
    matchId: 'm',
    game: 'sheriff',
    gameVersion: 1,
    seed: 's',
    seats,
    config: { rounds: 1 },
  });
  const asking = new Asking(
    match,
    { isBuiltIn: (seat) => !outside.includes(seat), moveTimeoutMs: 100 },
    [],
  );
  let id = 0;
  function decide(nowMs, answers = [], { drained = true, runId = 'first' } = {}) {
    const received = answers.map((answer) => ({
      id: `${++id}`,
      turn: 0,
      action: OFFER,
      atMs: nowMs,
      ...answer,
    }));
    const decision = asking.decide({ nowMs, drained, answers: received }, runId);
    return {
      ...decision,
      played: decision.moves.map(({ act }) => `${act.seat}${act.fault ? ` ${act.fault}` : ''}`),
    };
  }
  return { asking, decide, first: decide(0) };
}

it('asks all who act at once, each with its own view', () => {
  const { first, asking } = asked(2);
  expect(
    [...first.asks.values()].map(({ seat, view, deadlineAtMs }) => [seat, view.seat, deadlineAtMs]),
  ).toEqual([
    [1, 1, undefined],
    [2, 2, 100],
    [3, 3, undefined],
  ]);
  expect([asking.unanswered().map(({ seat }) => seat), asking.nextDeadlineAtMs()]).toEqual([
    [1, 3],
    100,
  ]);
});

it("plays built-in strategies' answers in seat order, and leaves the early ones in the inbox", () => {
  const { decide, asking } = asked();
  expect(decide(1, [{ seat: 3 }])).toMatchObject({ played: [], answered: [] });
  expect(asking.unanswered().map(({ seat }) => seat)).toEqual([1, 2]);
  expect([asking.answersNeeded(), asked(3).asking.answersNeeded()]).toEqual([2, 1]);
  const { played, answered, asks } = decide(2, [{ seat: 2 }, { seat: 1 }]);
  expect([played, answered.toSorted()]).toEqual([
    ['1', '2', '3'],
    ['1', '2', '3'],
  ]);
  expect([...asks].filter(([, ask]) => ask).map(([seat]) => seat)).toEqual([0]);
});

it('plays an answer once, and none for another turn or an unasked seat', () => {
  const { decide } = asked(2, 3);
  const { played, answered } = decide(1, [
    { seat: 1 },
    { seat: 1 },
    { seat: 2, turn: 1 },
    { seat: 0 },
    { seat: 9 },
  ]);
  expect([played, answered.length]).toEqual([['1'], 5]);
  expect(decide(2, [{ seat: 1 }]).played).toEqual([]);
});

it('never gives a built-in strategy the default action', () =>
  expect(asked().decide(1e9).played).toEqual([]));

it('fails the match if a built-in strategy breaks the rules', () => {
  expect(() => asked(2, 3).decide(1, [{ seat: 1, action: { ...EMPTY, bribe: 999 } }])).toThrow(
    'player2: this seat can offer 0 to 80 coins',
  );
});

describe('a seat outside the player services', () => {
  it('is told why its answer is refused, and keeps its deadline', () => {
    const { decide } = asked(2);
    expect(decide(50, [{ seat: 2, action: 'pass' }]).asks.get(2)).toMatchObject({
      deadlineAtMs: 100,
      refusal: { rule: 'BAD_ACTION' },
    });
    expect(decide(60, [{ seat: 2 }]).played).toEqual(['2']);
  });

  it('gets the default action at its deadline, once', () => {
    const { decide } = asked(2);
    expect(decide(99).played).toEqual([]);
    expect(decide(100).moves).toMatchObject([
      { act: { seat: 2, action: EMPTY, fault: 'timeout' } },
    ]);
    expect(decide(101, [{ seat: 2 }]).played).toEqual([]);
  });

  it('is judged by when it answered, not by when the referee looked', () => {
    expect(
      asked(1, 2).decide(5000, [
        { seat: 1, atMs: 99 },
        { seat: 2, atMs: 100 },
      ]).played,
    ).toEqual(['1', '2 timeout']);
  });

  it('is not timed out until the inbox is drained', () =>
    expect(asked(2).decide(5000, [], { drained: false }).played).toEqual([]));

  it('has its deadline extended once when Redis has been down', () => {
    const { decide } = asked(2);
    expect(decide(5000, [], { runId: 'second' })).toMatchObject({
      played: [],
      asks: new Map([[2, expect.objectContaining({ deadlineAtMs: 5100 })]]),
    });
    expect(decide(9000, [], { runId: 'third' }).played).toEqual(['2 timeout']);
  });
});

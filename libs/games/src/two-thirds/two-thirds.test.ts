import {
  checkRecord,
  conformance,
  defaultNames,
  gameFrom,
  lastly,
  Match,
  playLocally,
  playScript,
  Random,
  RecordReader,
  RecordWriter,
  Refusal,
  strategyNamed,
  writeStep,
} from '@cairn/engine';
import fc from 'fast-check';
import { twoThirds } from '.';
import { planFrom, scriptedHost } from '../host.fixture';
import { formatTarget, tallyRound } from './round';

const game = gameFrom(twoThirds);
const { strategies, text } = game;
const LATE = null;

function start(players, config = {}, names = defaultNames(players)) {
  const seats = names.map((name) => ({ name, strategy: 'crowd' }));
  const match = new Match(game, {
    matchId: 'm',
    game: 'two-thirds',
    gameVersion: 1,
    seed: 's',
    seats,
    config: { deadlineMs: 100, isClass: false, ...config },
  });
  let atMs = 0;
  const pick = (seat, number) => match.play({ seat, action: { pick: number }, atMs });
  const notify = (notice) => match.notify({ atMs, ...notice });
  /** Plays a round, up to its deadline if anybody is late, and gives its announcement. */
  function round(...picks) {
    const steps = picks.flatMap((number, seat) =>
      number === LATE || number === undefined ? [] : pick(seat, number),
    );
    if (picks.includes(LATE)) steps.push(notify({ kind: 'deadline', atMs: (atMs += 100) }));
    return text.tell(steps.at(-1).events.at(-1), match.names);
  }
  return {
    match,
    state: match.state,
    pick,
    notify,
    round,
    outcome: () => match.outcome(),
  };
}

it.each(
  conformance(game, {
    plan: (random) => ({
      config: { deadlineMs: 0, isClass: false },
      names: defaultNames(2 + random.below(6)),
    }),
    anyAction: (_state, _seat, random) => ({ pick: random.below(101) }),
    disguise(state, viewer, random) {
      state.picks = state.picks.map((pick, seat) =>
        pick === null || seat === viewer ? pick : random.below(101),
      );
    },
  }),
)('conforms: %s', (_, check) => expect(check).not.toThrow());

describe('a round', () => {
  it('is won by all who are equally near, on either side, and costs the others a point', () => {
    const { round, state } = start(3);
    expect(round(10, 30, 50)).toBe(
      [
        'Round 1',
        '  PLAYER   PICK  POINTS',
        '  player1  10    5       won',
        '  player2  30    5       won',
        '  player3  50    4       lost',
        '  average 30.00, target 20.00: 10 and 30 win',
        '  still in: player1, player2 and player3',
      ].join('\n'),
    );
    expect(state.roundsWon).toEqual([1, 1, 0]);
  });

  it('is won by just the picks that no other pick is nearer than, by exact arithmetic', () => {
    fc.assert(
      fc.property(
        fc.array(fc.integer({ min: 0, max: 100 }), { minLength: 1, maxLength: 30 }),
        (picks) => {
          const [n, total] = [
            BigInt(picks.length),
            picks.reduce((sum, pick) => sum + BigInt(pick), 0n),
          ];
          const square = (pick) => (3n * n * BigInt(pick) - 2n * total) ** 2n;
          const nearest = picks.filter((pick) =>
            picks.every((other) => square(pick) <= square(other)),
          );
          expect(new Set(tallyRound(1, picks, false).winningPicks)).toEqual(new Set(nearest));
        },
      ),
      { seed: 1 },
    );
  });

  it('has the same winners when every pick is divided by a power of ten', () => {
    fc.assert(
      fc.property(
        fc.array(fc.nat(12), { minLength: 1, maxLength: 5 }),
        fc.nat(12),
        (picks, places) => {
          const divided = (pick) => Number(`${pick}e-${places}`);
          expect(tallyRound(1, picks.map(divided), false).winningPicks).toEqual(
            tallyRound(1, picks, false).winningPicks.map(divided),
          );
        },
      ),
      { seed: 1, numRuns: 1000 },
    );
  });

  it('takes no decimals from a seat', () => {
    const { match } = start(2);
    expect(match.play({ seat: 0, action: { decimalPick: 2.5 }, atMs: 0 }).rule).toBe('BAD_ACTION');
  });

  it.each([[-1], [101], [2.5], ['7'], [undefined]])(
    'refuses the pick %j, and keeps its deadline',
    (number) => {
      const { pick, state } = start(2);
      expect([pick(0, number).rule, game.waiting(state), game.notices.deadlineAtMs(state)]).toEqual(
        ['BAD_ACTION', [0, 1], 100],
      );
    },
  );

  it('refuses a second pick, a deadline before its time, and the orders of a host', () => {
    const { pick, notify } = start(3);
    pick(0, 1);
    const steps = [
      pick(0, 2),
      notify({ kind: 'deadline', atMs: 99 }),
      notify({ kind: 'close' }),
      notify({ kind: 'join', name: 'new' }),
    ];
    expect(steps.map(({ rule }) => rule)).toEqual([
      'ALREADY_PICKED',
      'NOT_DUE',
      'NOT_A_CLASS',
      'NOT_A_CLASS',
    ]);
  });

  it('leaves a late player out of the average, and puts them out', () => {
    const { round, state, pick } = start(3);
    expect(round(30, 60, LATE)).toMatch(/player3 {2}- +0 +late, and out\n {2}average 45.00/);
    expect([state.points, pick(2, 1).rule, game.notices.deadlineAtMs(state)]).toEqual([
      [5, 4, 0],
      'OUT',
      200,
    ]);
  });

  it('closes when the one player that it waited for leaves, without the pick of another who left', () => {
    const { pick, notify, state } = start(4);
    [10, 20, 90].forEach((number, seat) => pick(seat, number));
    notify({ kind: 'leave', seat: 2 });
    expect(state.results).toEqual([]);
    notify({ kind: 'leave', seat: 3 });
    expect([state.tallies[0].average, state.points]).toEqual([15, [5, 4, 0, 0]]);
  });
});

describe('the zero rule', () => {
  it('makes 0 lose one point to any other number between two, and is announced', () => {
    const { round, state } = start(2);
    expect(round(0, 100)).toContain('the zero rule applied');
    expect(state.points).toEqual([4, 5]);
  });

  it('does not apply to two zeros, to a lone zero, or in a round that started with three', () => {
    expect(start(2).round(0, 0)).toMatch(/0 wins\n {2}still/);
    const lone = start(2);
    lone.round(0, LATE);
    expect(lone.outcome()).toEqual({ status: 'won', winners: [0], scores: [5, 0] });
    expect(start(3).round(0, 100, LATE)).toMatch(/: 0 wins\n {2}still/);
  });
});

describe('a game', () => {
  it('is won by the last player left', () => {
    const { round, outcome } = start(2);
    for (let played = 0; played < 4; played++) round(1, 50);
    expect(outcome()).toBeUndefined();
    expect(round(1, 50)).toContain('lost, and out');
    expect(outcome()).toEqual({ status: 'won', winners: [0], scores: [5, 0] });
  });

  it('is won at once when the only rival leaves', () => {
    const { notify, outcome } = start(2);
    notify({ kind: 'leave', seat: 0 });
    expect(outcome()).toEqual({ status: 'won', winners: [1], scores: [0, 5] });
  });

  it('is abandoned when everybody is out at once', () => {
    const { round, outcome } = start(3);
    expect(round(LATE, LATE, LATE)).toContain('nobody picked');
    expect(outcome()).toEqual({ status: 'abandoned', winners: [], scores: [0, 0, 0] });
  });

  it.each([
    [
      [
        [1, 1],
        [1, 1],
        [1, 1],
      ],
      'draw',
      [],
    ],
    [
      [
        [1, 1],
        [1, 1],
        [2, 1],
        [1, 1],
        [1, 1],
        [1, 1],
      ],
      'won',
      [1],
    ],
  ])('ends after three rounds running with no point lost: %j', (rounds, status, winners) => {
    const { round, outcome } = start(2);
    for (const picks of rounds) {
      expect(outcome()).toBeUndefined();
      round(...picks);
    }
    expect(outcome()).toMatchObject({ status, winners });
  });

  it('ends at --rounds, where level players draw', () => {
    const { round, match } = start(3, { rounds: 1 });
    round(10, 30, 50);
    expect(text.summary(match.finished(match.result()))).toBe(
      'a draw between player1 and player2, with 5 points after 1 round',
    );
  });
});

describe('a class', () => {
  function meet(...names) {
    const game = start(0, twoThirds.notices.classConfig({ deadlineMs: 0, rounds: 2 }));
    for (const name of names) game.notify({ kind: 'join', name });
    return game;
  }

  it('waits for its host, admits latecomers, has no zero rule and puts nobody out', () => {
    const { notify, pick, state, outcome } = meet('ann', 'bo');
    expect(pick(0, 1).rule).toBe('ROUND_NOT_OPEN');
    notify({ kind: 'open' });
    [0, 100].forEach((number, seat) => pick(seat, number));
    notify({ kind: 'join', name: 'cy' });
    expect([game.waiting(state), game.notices.deadlineAtMs(state)]).toEqual([[2], undefined]);
    notify({ kind: 'close' });
    notify({ kind: 'open' });
    expect([state.roundsWon, game.waiting(state)]).toEqual([
      [1, 0, 0],
      [0, 1, 2],
    ]);
    pick(2, 9);
    notify({ kind: 'close' });
    expect(outcome()).toEqual({ status: 'won', winners: [0, 2], scores: [1, 0, 1] });
  });

  it('tells nobody who picked what', () => {
    const told = (picks) => {
      const { notify, pick, state, match } = meet('ann', 'bo', 'cy', 'di');
      notify({ kind: 'open' });
      const events = [
        ...picks.flatMap((number, seat) => pick(seat, number).events),
        ...notify({ kind: 'close' }).events,
      ];
      return [0, 'spectator'].map((viewer) => [
        game.view(state, viewer),
        events
          .flatMap((event) => game.events.announce(event, viewer) ?? [])
          .map((event) => [event, text.tell(event, match.names)]),
      ]);
    };
    expect(told([50, 30, 90, 70])).toEqual(told([50, 30, 70, 90]));
    expect(told([50, 30, 90, 70])[0][1][0][1]).toBe(
      'Round 1: average 60.00, target 40.00: 30 and 50 win\n  picks: 30, 50, 70, 90\n  you picked 50, and won',
    );
  });

  it('has a result when its host ends it early, and leaves an open round unscored', () => {
    const { notify, pick, state, outcome, match } = meet('Lee, Ann', 'Bo', 'Cy');
    notify({ kind: 'open' });
    [10, 10, 90].forEach((number, seat) => pick(seat, number));
    notify({ kind: 'close' });
    notify({ kind: 'open' });
    pick(2, 5);
    const [event] = notify({ kind: 'finish' }).events;
    expect(outcome()).toEqual({ status: 'won', winners: [0, 1], scores: [1, 1, 0] });
    expect(game.view(state, 2)).toMatchObject({ open: false, pick: null, unscoredRound: 2 });
    expect([text.tell(event, match.names), text.summary(match.finished(match.result()))]).toEqual([
      'The class ends here, and round 2 is not scored',
      '"Lee, Ann" and Bo share the win, with 1 of 1 round',
    ]);
    expect(start(2).notify({ kind: 'finish' }).rule).toBe('NOT_A_CLASS');
  });

  it('can close a round by itself, at the last pick or when the last to pick is removed', () => {
    const config = twoThirds.notices.classConfig({ deadlineMs: 0 }, { autoClose: true });
    const { notify, pick, state } = start(2, config);
    const closedAfter = (...steps) => steps.map((step) => step() && state.results.length);
    const [open, leave] = [{ kind: 'open' }, { kind: 'leave' }];
    expect(
      closedAfter(
        () => notify(open),
        () => pick(0, 1),
        () => pick(1, 2),
        () => notify(open),
        () => pick(0, 1),
        () => notify({ ...leave, seat: 1 }),
        () => notify(open),
        () => notify({ ...leave, seat: 0 }),
      ),
    ).toEqual([0, 0, 1, 1, 1, 2, 2, 2]);
  });

  it('gives no score to a student who is removed', () => {
    const { notify, pick, outcome } = meet('Ann', 'Bo');
    notify({ kind: 'open' });
    [0, 1].forEach((seat) => pick(seat, 10));
    notify({ kind: 'close' });
    notify({ kind: 'leave', seat: 0 });
    notify({ kind: 'finish' });
    expect(outcome()).toEqual({ status: 'won', winners: [1], scores: [0, 1] });
  });

  it('frees the name of a student who is removed', () => {
    const { notify, match } = meet('Ann');
    expect(notify({ kind: 'join', name: 'ANN' }).rule).toBe('NAME_TAKEN');
    notify({ kind: 'leave', seat: 0 });
    notify({ kind: 'join', name: 'ANN' });
    expect(notify({ kind: 'join', name: 'ann' }).rule).toBe('NAME_TAKEN');
    expect(match.names).toEqual(['Ann', 'ANN']);
  });

  it('tells a latecomer from a student who made no pick', () => {
    const { notify, state } = meet('ann');
    for (const kind of ['open', 'close']) notify({ kind });
    notify({ kind: 'join', name: 'bo' });
    expect([0, 1].map((seat) => game.view(state, seat).firstRound)).toEqual([1, 2]);
  });

  it.each([
    [[10, 30, 50], '20.00'],
    [[26, 27, ...Array(249).fill(40), 23], '26.55'],
    [[26, 27, ...Array(249).fill(40), 3], '26.497'],
  ])('shows enough of the target to tell a win from a tie (%#)', (picks, shown) =>
    expect(formatTarget(tallyRound(1, picks, false))).toBe(shown),
  );

  it('seats 1,000', () => {
    const { notify } = meet(...defaultNames(1000));
    expect(notify({ kind: 'join', name: 'one more' }).rule).toBe('TABLE_FULL');
    notify({ kind: 'leave', seat: 0 });
    expect(notify({ kind: 'join', name: 'one more' })).not.toBeInstanceOf(Refusal);
  });
});

describe('picks.csv', () => {
  function csvOf(match) {
    let text = '';
    writeStep(
      twoThirds,
      match,
      { entry: match.result(), events: [] },
      (_file, lines) => (text += lines),
    );
    return text;
  }

  async function score(text) {
    const host = scriptedHost({ 'picks.csv': text });
    const plan = await planFrom(game, { guesses: 'picks.csv' }, host, 'local');
    const { match } = start(0, plan.config, plan.names);
    let record = '';
    const writer = new RecordWriter(match.header, (lines) => (record += lines));
    for (const { entry } of playScript(match, plan.script)) writer.add(entry);
    writer.add(match.result());
    return {
      match,
      record,
      summary: game.text.summary(match.finished(match.result())),
      said: host.said,
    };
  }

  it('keeps a name from being a formula, and --guesses scores it the same', async () => {
    const { round, match } = start(3, { rounds: 2 }, ['=1+1', 'O"Neil, Jr', '__proto__']);
    round(10, 30, LATE);
    round(40, 35);
    expect(csvOf(match)).toBe(
      '\ufeffname,round1,round2\n\'=1+1,10,40\n"O""Neil, Jr",30,35\n__proto__,,\n',
    );

    const { match: again } = await score(csvOf(match));
    const rounds = (each) => text.json(each.finished(each.result())).rounds;
    expect(rounds(again)).toEqual(rounds(match));
    expect(rounds(again)[0]).toEqual({
      average: 20,
      target: 40 / 3,
      picks: { '=1+1': 10, 'O"Neil, Jr': 30 },
      winners: ['=1+1'],
    });
  });

  it('marks a removed name, which does not win when the file is scored either', async () => {
    const config = twoThirds.notices.classConfig({ deadlineMs: 0, rounds: 3 });
    const { notify, pick, match } = start(0, config, ['Rude', 'Bea', 'Gone']);
    for (const picks of [
      [10, 50],
      [10, 50],
      [null, 50],
    ]) {
      notify({ kind: 'open' });
      picks.forEach((number, seat) =>
        number === null
          ? [0, 2].map((each) => notify({ kind: 'leave', seat: each }))
          : pick(seat, number),
      );
      notify({ kind: 'close' });
    }
    const text = csvOf(match);
    expect(text).toBe('\ufeffname,round1,round2,round3,removed\nRude,10,10,,yes\nBea,50,50,50,\n');
    const summary = 'Bea has won, with 1 of 3 rounds';
    expect(game.text.summary(match.finished(match.result()))).toBe(summary);
    for (const saved of [
      text,
      text.replace('removed', 'Removed').replace('yes', 'YES').replaceAll(',', ';'),
      'removed,name,round1,round2,round3\nyes,Rude,10,10,\n,Bea,50,50,50\n',
      text.replace('removed', 'removed,email').replace('yes', 'yes,rude@example.org'),
    ])
      expect(await score(saved)).toMatchObject({
        summary,
        said: [expect.stringContaining('picks are read from')],
      });
  });

  it('keeps decimals, and agrees with its record with or without the byte order mark', async () => {
    const text = 'name,round1\nAnn,0.1\nBo,0.3\nCy,0.5\nDi,\n';
    const { match, record, summary } = await score(text);
    expect([summary, csvOf(match)]).toEqual([
      'Ann and Bo share the win, with 1 of 1 round',
      `\ufeff${text}`,
    ]);
    const file = (path, content) => ({ path, lines: content.split('\n') });
    for (const saved of [text, csvOf(match)]) {
      const beside = new Map([['picks.csv', file('picks.csv', saved)]]);
      const steps = checkRecord(new RecordReader(() => game), file('record', record), beside);
      expect(lastly(steps).passed).toEqual([expect.stringContaining('1 file beside it agrees')]);
    }
  });

  it('gives the result of any class, whoever joins or is removed and whenever it is ended', async () => {
    const name = fc.constantFrom('Ann', 'ann', 'Lee, Bo', '=1+1', '42', 'Zoë 中');
    const seat = fc.nat(4);
    const pick = fc.record({ seat, number: fc.nat(100) });
    const join = fc.record({ kind: fc.constant('join'), name });
    const leave = fc.record({ kind: fc.constant('leave'), seat });
    const some = fc.array(fc.oneof(pick, pick, pick, join, leave), { maxLength: 10 });
    const agrees = async (names, rounds, last, isLastOpen) => {
      const config = twoThirds.notices.classConfig({ deadlineMs: 0, rounds: 3 });
      const { notify, pick, match, state } = start(0, config);
      const steps = [
        ...names,
        ...rounds.flatMap((round) => [{ kind: 'open' }, ...round, { kind: 'close' }]),
        ...(isLastOpen ? [{ kind: 'open' }] : []),
        ...last,
        { kind: 'finish' },
      ];
      for (const step of steps) void (step.kind ? notify(step) : pick(step.seat, step.number));
      fc.pre(state.tallies.some(({ counts }) => counts.length > 0));
      expect((await score(csvOf(match))).summary).toBe(
        text.summary(match.finished(match.result())),
      );
    };
    const [names, rounds] = [fc.array(join, { maxLength: 5 }), fc.array(some, { maxLength: 3 })];
    await fc.assert(fc.asyncProperty(names, rounds, some, fc.boolean(), agrees), { numRuns: 200 });
  });

  it('does not let a name win that was removed after the last round', async () => {
    const text = 'name,round1,removed\nTotal,10,yes\nBea,50,no';
    expect((await score(text)).summary).toBe(
      'no winner: nobody who is in the class has won a round',
    );
    await expect(score(text.replace('Total,10,yes', 'Al,10,maybe'))).rejects.toThrow(
      "picks.csv:2: 'removed' is yes, no or empty, not 'maybe'",
    );
  });
});

describe('the strategies', () => {
  const choose = (name, view, memory?, seed = '') =>
    strategies.get(name)({ tallies: [], ...view }, memory, Random.fromSeed(seed, ''));

  it.each([
    ['level-1', {}, 33],
    ['level-2', {}, 22],
    ['level-3', { tallies: [{ average: 90 }, { average: 27 }] }, 8],
    ['nash', {}, 0],
    ['nash', { zeroRule: true }, 1],
  ])('%s with %j picks %i', (name, view, pick) =>
    expect(choose(name, view).action).toEqual({ pick }),
  );

  it('crowd draws its level from Poisson(1.5), once', () => {
    const levels = Array.from(
      { length: 4000 },
      (_, seed) => choose('crowd', {}, undefined, `${seed}`).memory,
    );
    [0.223, 0.335, 0.251, 0.126].forEach((share, level) =>
      expect(Math.abs(levels.filter((each) => each === level).length / 4000 - share)).toBeLessThan(
        0.025,
      ),
    );
    expect(choose('crowd', {}, 2)).toEqual({ action: { pick: 22 }, memory: 2 });
  });

  it('always bring a game to its end', () => {
    const { match } = start(strategies.size);
    Array.from(playLocally(match, [...strategies.values()]));
    expect(['won', 'draw']).toContain(match.result().status);
  });

  it('are listed briefly', () =>
    expect(() => strategyNamed(game, 'x', 'here')).toThrow(
      'it has crowd, nash, random, level-1 to level-20',
    ));
});

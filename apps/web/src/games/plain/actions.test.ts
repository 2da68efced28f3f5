import { choose, groupByShape } from './choices';
import { formsFor, readAction } from './schema-fields';
import { describeAction } from './words';

it.each([
  [{ fromRow: 1, toRow: 2 }, 'From row 1, to row 2'],
  [{ type: 'bid', cards: ['A', 'K'] }, 'Bid, cards (A, K)'],
  [{ pass: true }, 'Pass'],
  ['rock', 'rock'],
  [0, '0'],
  [{}, 'Move'],
])('words %j as %s', (action, words) => expect(describeAction(action)).toBe(words));

it('groups actions by their fields, and says if it has left some out', () => {
  expect(groupByShape([{ x: 1, y: 1 }, 'pass', { y: 2, x: 2 }])).toEqual({
    shapes: [
      [
        { x: 1, y: 1 },
        { x: 2, y: 2 },
      ],
      ['pass'],
    ],
    isWhole: true,
  });
  expect(groupByShape([...Array(20_001).keys()]).isWhole).toBe(false);
});

it('offers only the values that go with the earlier choices', () => {
  const actions = [
    ['a', 1],
    ['b', 10],
    ['b', 2],
  ].map(([from, to]) => ({ type: 'jump', from, to }));
  expect(
    choose(
      actions,
      new Map([
        ['from', '"b"'],
        ['to', '1'],
      ]),
    ),
  ).toMatchObject({
    title: 'Jump',
    choices: [{ values: ['"a"', '"b"'] }, { values: ['2', '10'] }],
    action: { type: 'jump', from: 'b', to: 2 },
  });
});

it('makes a form for each alternative of a schema, and reads it', () => {
  const [bid, other] = formsFor({
    oneOf: [
      {
        properties: {
          type: { const: 'bid' },
          amount: { type: 'number', minimum: 1 },
          isFinal: { type: 'boolean' },
          cards: { type: 'array' },
        },
        required: ['type', 'amount'],
      },
      { type: 'string' },
    ],
  });
  expect(readAction(bid, ['1,5', '', '[1]'])).toEqual({ type: 'bid', amount: 1.5, cards: [1] });
  expect(readAction(other, ['pass'])).toBe('pass');
  expect(() => readAction(bid, ['', '', ''])).toThrow('“Amount” needs a value');
  expect(() => readAction(bid, ['1,500', '', ''])).toThrow('“Amount” must be a number');
  expect(() => readAction(bid, ['0', '', ''])).toThrow('“Amount” must be at least 1');
});

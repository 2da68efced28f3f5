import { RulesQueue } from './rules-queue';
import { TimeSlices } from './time-slices';

const own = (name) => ({ name, codeHash: name });

it('settles each call by itself, in order, although one throws and one never returns', async () => {
  const queue = new RulesQueue(new TimeSlices(false));
  const order = [];
  const calls = [
    [{ name: 'shipped' }, () => order.push('first')],
    [own('good'), () => order.push('second')],
    [own('throws'), () => null.size],
    [
      own('loops'),
      () => {
        for (;;);
      },
    ],
    [own('good'), () => order.push('last')],
  ];
  const results = await Promise.allSettled(calls.map(([game, work]) => queue.run(game, work)));
  expect(results.map(({ value, reason }) => value ?? reason.message)).toEqual([
    1,
    2,
    expect.stringMatching(/of throws: TypeError/),
    expect.stringMatching(/of loops/),
    3,
  ]);
  expect(order).toEqual(['first', 'second', 'last']);
});

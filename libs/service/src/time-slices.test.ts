import { TimeSlices } from './time-slices';

function compute(ms) {
  for (const untilMs = performance.now() + ms; performance.now() < untilMs;);
}

it('lets the event loop turn between callers that each use up a slice', async () => {
  const slices = new TimeSlices(false);
  const order = [];
  await Promise.all(
    ['a', 'b'].map(async (name) => {
      await slices.next();
      setImmediate(() => order.push(`loop after ${name}`));
      // Work that follows another promise still counts as this caller's.
      await Promise.resolve();
      compute(11);
      order.push(name);
    }),
  );
  expect(order).toEqual(['a', 'loop after a', 'b']);
});

it('lets a caller that comes later run before a long list is done', async () => {
  const slices = new TimeSlices(true);
  const order = [];
  const long = slices.each([1, 2, 3], (item) => compute(11) ?? order.push(item));
  await slices.next().then(() => order.push('other'));
  await long;
  expect(order).toEqual([1, 'other', 2, 3]);
});

it("passes on an error of one caller's work, and goes on serving the others", async () => {
  const slices = new TimeSlices(false);
  await expect(slices.each([1], () => JSON.parse('{'))).rejects.toThrow('JSON');
  await expect(slices.next()).resolves.toBeUndefined();
});

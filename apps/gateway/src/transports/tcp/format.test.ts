import { formatTable } from './format';

it("lists a table's players so that a comma in a name is not misread", () => {
  const players = ['Lee, Bo', 'ann', 'cy'].map((name) => ({ name, ready: name === 'cy' }));
  expect(formatTable({ name: 'friday', game: 'sheriff', players, seated: 3, seats: 4 })).toBe(
    'Table friday (sheriff), 3 of 4 seats: "Lee, Bo", ann and cy (ready)',
  );
});

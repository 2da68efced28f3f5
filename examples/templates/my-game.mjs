// Two players take turns to take one, two or three stones. Whoever takes the last stone wins.
// This file is the whole game, so change it until it is yours. `cairn check` looks for mistakes.

const legalTakes = (stones) => [1, 2, 3].filter((take) => take <= stones);

export default {
  name: 'my-game',
  description: 'take one, two or three stones, and win by taking the last',
  seats: { min: 2, max: 2 },
  options: {
    stones: { type: 'integer', description: 'the stones', minimum: 1, maximum: 30, default: 13 },
  },

  // The first state, as plain JSON. Seats are counted from 0.
  setup: (seats, random, { stones }) => ({ stones, toMove: 0 }),
  // The seats that are to move.
  waiting: ({ toMove }) => [toMove],
  // The legal moves. Cairn refuses any other.
  actions: ({ stones }) => legalTakes(stones).map((take) => ({ take })),
  // Changes the state for a move, and returns a line for the story.
  apply(state, seat, { take }) {
    state.stones -= take;
    state.toMove = 1 - seat;
    return `takes ${take}, which leaves ${state.stones}`;
  },
  // Nothing while the match goes on, and then the winning seats. An empty list is a draw.
  winners: ({ stones, toMove }) => (stones > 0 ? undefined : [1 - toMove]),

  // What the web page shows, as SVG. Clicking a shape plays its `data-action`.
  picture({ stones }) {
    const circles = Array.from({ length: stones }, (_, at) => {
      const [x, y] = [25 + 30 * (at % 10), 25 + 30 * Math.floor(at / 10)];
      return `<circle cx="${x}" cy="${y}" r="12" fill="#57534e"/>`;
    });
    const buttons = legalTakes(stones).map(
      (take) => `<g data-action='{"take":${take}}' transform="translate(${102 * take - 90} 136)">
        <title>Take ${take}</title><rect width="92" height="44" rx="8" fill="#1d4ed8"/>
        <text x="46" y="28" text-anchor="middle" font-size="18" fill="#fff">Take ${take}</text></g>`,
    );
    return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 320 192">
      <title>Stones left: ${stones}</title><rect width="320" height="192" rx="12" fill="#f5f0e6"/>
      ${circles.join('')}${buttons.join('')}</svg>`;
  },
};

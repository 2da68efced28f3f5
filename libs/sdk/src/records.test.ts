import { cairn, scratchFolder } from '@cairn/launcher/testing';
import { InputError, play, replay } from './index';

const oneMove = {
  name: 'one-move',
  seats: { min: 1, max: 1 },
  setup: () => ({ done: false }),
  waiting: () => [0],
  actions: () => [{}],
  apply: (state) => ((state.done = true), 'finishes'),
  winners: ({ done }) => (done ? [0] : undefined),
};

it('replays a record to the result of play and the lines of the command', async () => {
  const { record, ...result } = await play({ game: 'sheriff', options: { rounds: 1 }, seed: 's' });
  const { story, ...replayed } = replay(record);
  const cwd = scratchFolder({ 'match.jsonl': record });
  expect(replayed).toEqual(result);
  expect(`${story.join('\n')}\n`).toBe((await cairn(['replay', '.'], { cwd })).stdout);
});

it("replays a user's game only if it is given", async () => {
  const { record } = await play({ game: oneMove });
  expect(replay(record, { game: oneMove }).story).toContain('player1 finishes');
  expect(() => replay(record)).toThrow(/^match.jsonl:1: this Cairn has no version 1 of 'one-move'/);
});

it('names the line at which a record breaks a rule', async () => {
  const { record } = await play({ game: oneMove });
  const run = () => replay(record.replace('"turn":0', '"turn":5'), { game: oneMove });
  expect(run).toThrow(InputError);
  expect(run).toThrow(/^match.jsonl:2: TURN_ORDER: /);
});

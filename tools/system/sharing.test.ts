import { defaultNames } from '@cairn/engine';
import { findGame } from '@cairn/games';
import { startTestRedis, until } from '@cairn/launcher/testing';
import { createMatch, QUEUE_PREFIX, readLog } from '@cairn/store';
import { Deployment } from './deployment';

let server, deployment;
beforeEach(async () => {
  server = await startTestRedis();
  deployment = new Deployment(server.url);
});
afterEach(() => deployment.stop().then(server.stop));

function createSheriff(matchId, strategy) {
  const seats = defaultNames(4).map((name) => ({ name, strategy }));
  const header = {
    matchId,
    game: 'sheriff',
    gameVersion: 1,
    seed: matchId,
    seats,
    config: { rounds: 5 },
  };
  return createMatch(deployment.redis, findGame('sheriff', 1), header);
}

it('lets a player service keep the seats of a phased game, so that most moves need no job', async () => {
  await deployment.start(['referee', 'player']);
  await createSheriff('kept', 'bribed');
  await deployment.allEnded();
  const { entries } = await readLog(deployment.redis, 'kept', 0);
  const events = await deployment.redis.xrange(`${QUEUE_PREFIX}:asks:events`, '-', '+');
  const jobs = events.filter(([, fields]) => fields.includes('added')).length;
  expect(entries.at(-1).status).toBe('won');
  expect(jobs).toBeGreaterThanOrEqual(4);
  expect(jobs).toBeLessThan(entries.length / 2);
});

it('gives a new referee a share of the live matches, and gives it back when that referee dies', async () => {
  const takenBy = ({ child }) => {
    const ids = [];
    child.on('line', (line) => /took the match/.test(line) && ids.push(JSON.parse(line).matchId));
    return ids;
  };
  const first = takenBy((await deployment.start(['referee']))[0]);
  for (let at = 0; at < 40; at++) await createSheriff(`waiting-${at}`, 'person');
  await until('the first referee has them all', () => new Set(first).size === 40);

  const newcomer = deployment.stack.add('referee');
  const second = takenBy(newcomer);
  await until('the second referee has a share', () => new Set(second).size >= 5);
  first.length = 0;
  await newcomer.child.stop('SIGKILL');
  await until('the first referee has them back', () => second.every((id) => first.includes(id)));
  expect(new Set(second).size).toBeLessThan(36);
});

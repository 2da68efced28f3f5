import { roster } from '@cairn/games';
import { cairn, scratchFolder, startTestRedis, until } from '@cairn/launcher/testing';
import { sendToInbox } from '@cairn/store';
import { parse } from 'csv-parse/sync';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { clientOf, LineClient, refusalOf } from './clients';
import { Deployment } from './deployment';
import { raceGame } from './own-games.fixture';

const PUBLIC_GOODS = resolve(__dirname, '../../examples/games/public-goods.mjs');
const games = scratchFolder({
  'no-scores.mjs': raceGame('no-scores', { parts: 'scores: undefined' }),
  'debts.mjs': raceGame('debts', { parts: 'scores: ({ totals }) => totals.map(() => -2)' }),
  'edited.mjs': raceGame('edited'),
  'throws.mjs': raceGame('throws', { afterMove: "throw new Error('a fault');" }),
});
const env = { CAIRN_GAMES: `${PUBLIC_GOODS},${games}` };

let server, deployment, client, tcpPort;

async function startGatewayAndReferee() {
  const [gateway] = await deployment.start(['gateway', 'referee'], env);
  client = await clientOf(gateway);
  ({ tcpPort } = await gateway.started);
}

async function killAndRestart() {
  const victims = [...deployment.all('gateway'), ...deployment.all('referee')];
  await Promise.all(victims.map(({ child }) => child.stop('SIGKILL')));
  await startGatewayAndReferee();
}

beforeAll(async () => {
  server = await startTestRedis();
  deployment = new Deployment(server.url);
  await Promise.all([startGatewayAndReferee(), deployment.start(['player'], env)]);
});
afterAll(() => deployment.stop().then(server.stop));

/** Each call goes to whichever gateway is running, and is repeated if that one cannot answer. */
const callAs = (secret, name, request) =>
  until(`${name} is answered`, () =>
    client
      .as(secret)
      .call(name, request)
      .catch((error) => (error.isRetryable ? undefined : Promise.reject(error))),
  );

async function openClass(request) {
  const { matchId, key, code } = await client.call('createClass', request);
  const progress = () => callAs(key, 'groups', { matchId });
  const csv = async () => Buffer.from(await (await file('groups.csv')).arrayBuffer()).toString();
  const file = (name) => client.as(key).file(matchId, name);
  return {
    matchId,
    key,
    code,
    progress,
    csv,
    rows: async () => parse(await csv(), { bom: true, columns: true }),
    join: (name) => client.call('joinClass', { code, name }),
    steer: (kind) => client.as(key).call('steerRound', { matchId, kind }),
    groupOf: async ({ ticket }) => (await callAs(ticket, 'view', { matchId })).view.group,
    allEnded: () =>
      until('every group has ended', async () => {
        const read = await progress();
        return read.groups.every(({ status }) => !/running|missing/.test(status)) && read;
      }),
  };
}

/** Plays a student's turns in a group's match, up to but not including `untilTurn`. */
async function play({ ticket }, matchId, choose, untilTurn = Infinity) {
  for (let next = 0; next < untilTurn; next++) {
    const { turn, end } = await until('the student is asked', async () => {
      const update = await callAs(ticket, 'view', { matchId });
      if (update.turn !== null || update.end) return update;
      await new Promise((resume) => setTimeout(resume, 150));
    });
    if (end || turn >= untilTurn) return;
    await callAs(ticket, 'move', { matchId, turn, action: choose(turn) });
    next = turn;
  }
}

it('lets 30 students play the public-goods game in groups of four, through a crash in mid-round', async () => {
  const room = await openClass({ game: 'public-goods', options: { players: 4, rounds: 3 } });
  const names = ['=1+1', 'Zoë, "Z"', ...Array.from({ length: 28 }, (_, at) => `student ${at}`)];
  const students = [];
  for (const name of names) students.push(await room.join(name));
  const paid = (student, round, turn) => (student * 7 + round * 3 + turn) % 21;
  const playAll = (round, untilTurn?) =>
    Promise.all(
      students.map(async (student, at) => {
        const choose = (turn) => ({ contribution: paid(at, round, turn) });
        await play(student, (await room.groupOf(student)).matchId, choose, untilTurn);
      }),
    );

  await room.steer('open');
  await playAll(1, 1);
  expect(await refusalOf(room.steer('open'))).toBe('ROUND_IS_OPEN');
  // A running group's moves and scores are secret, even from the teacher.
  expect((await room.rows()).map(({ status, actions, score }) => [status, actions, score])).toEqual(
    Array(30).fill(['running', '', '']),
  );
  const { matchId: firstGroup } = await room.groupOf(students[0]);
  const playing = playAll(1);
  await until(
    'a second move is in',
    async () => (await callAs(room.key, 'match', { matchId: firstGroup })).turns > 4,
  );
  await killAndRestart();
  await playing;
  await room.allEnded();

  // This is what a gateway leaves behind if it dies just after asking for a round: no group has a match.
  await sendToInbox(deployment.redis, room.matchId, { kind: 'open', phase: 1 });
  await until('round 2 is open', async () =>
    /-r2-/.test((await room.groupOf(students[0])).matchId),
  );
  await playAll(2);
  const { totals } = await room.allEnded();
  await room.steer('end');

  const [text, rows] = [await room.csv(), await room.rows()];
  expect(text).toMatch(/^\ufeffround,group,student,name,/);
  expect(rows).toHaveLength(60);
  const groups = [...new Set(rows.map(({ match }) => match))].map((id) =>
    rows.filter(({ match }) => match === id),
  );
  expect(groups.map((group) => [group.length, group[0].bots])).toEqual(
    [1, 2].flatMap(() => [...Array(6).fill([4, '0']), ...Array(2).fill([3, '1'])]),
  );
  const members = groups.map((group) => group.map(({ student }) => student).join());
  expect(members.slice(8)).not.toEqual(members.slice(0, 8));
  for (const group of groups) {
    const given = group.map(({ student, round }) =>
      [0, 1, 2].map((turn) => paid(student - 1, Number(round), turn)),
    );
    const sum = (numbers) => numbers.reduce((total, number) => total + number);
    for (const [seat, row] of group.entries()) {
      expect(row).toMatchObject({
        name: row.student === '1' ? "'=1+1" : names[row.student - 1],
        actions: JSON.stringify(given[seat].map((contribution) => ({ contribution }))),
        default_moves: '0',
        status: 'won',
      });
      if (row.bots === '0')
        expect(Number(row.score)).toBeCloseTo(60 - sum(given[seat]) + 0.4 * sum(given.flat()));
    }
  }
  expect(totals).toHaveLength(30);
  for (const { name, score } of totals) {
    const own = rows.filter(({ student }) => names[student - 1] === name);
    expect(score).toBeCloseTo(Number(own[0].score) + Number(own[1].score));
  }

  await until(
    'the class has ended',
    async () => (await client.call('findClass', { code: room.code })).hasEnded,
  );
  const { files } = await callAs(room.key, 'files', { matchId: room.matchId });
  expect(files).toEqual(['match.jsonl', 'groups.csv']);
  const archive = await client.as(room.key).file(room.matchId, 'match.zip');
  expect(await archive.text()).toContain('groups.csv');
  for (const matchId of [room.matchId, firstGroup]) {
    const out = join(scratchFolder(), 'match');
    await cairn(['export', matchId, '--server', client.url, '--token', room.key, '--out', out]);
    const game = matchId === firstGroup ? ['--game', PUBLIC_GOODS] : [];
    expect(await cairn(['verify', out, ...game])).toMatchObject({ status: 0 });
  }
}, 180_000);

it('keeps a group private, makes a latecomer wait, and does not wait for a removed student', async () => {
  const room = await openClass({ game: 'public-goods', options: { players: 2, rounds: 1 } });
  expect(await refusalOf(room.steer('open'))).toBe('NO_STUDENTS');
  const [ann] = [await room.join('Ann'), await room.join('Bo')];
  await room.steer('open');
  const late = await room.join('Cy');
  const { matchId } = await room.groupOf(ann);
  expect(await room.groupOf(late)).toBeUndefined();
  expect((await callAs(ann.ticket, 'view', { matchId })).names.toSorted()).toEqual(['Ann', 'Bo']);
  const refusals = await Promise.all([
    refusalOf(client.call('view', { matchId })),
    refusalOf(client.as(late.ticket).call('view', { matchId })),
    refusalOf(client.as(ann.ticket).call('groups', { matchId: room.matchId })),
    refusalOf(client.as(ann.ticket).file(room.matchId, 'groups.csv')),
    refusalOf(client.as(ann.ticket).call('header', { matchId })),
  ]);
  expect(refusals).toEqual(Array(5).fill('NOT_OWNER'));
  const { matches } = await client.call('matches', {});
  expect(matches.map((match) => match.matchId)).not.toContain(matchId);

  await play(ann, matchId, () => ({ contribution: 10 }), 1);
  const [{ players }] = (await room.progress()).groups;
  expect(players.filter(({ isToMove }) => isToMove)).toEqual([
    { name: 'Bo', isBot: false, isToMove: true },
  ]);
  await callAs(room.key, 'removeStudent', { matchId: room.matchId, name: 'Bo' });
  expect((await room.allEnded()).totals).toEqual([{ name: 'Ann', score: 18, rounds: 1 }]);

  await room.steer('open');
  expect((await room.groupOf(late)).number).toBe(1);
  await room.steer('close');
  const rows = await room.rows();
  expect(
    rows
      .map((row) =>
        [row.round, row.name, row.default_moves, row.score, row.status, row.removed].join(),
      )
      .sort(),
  ).toEqual([
    '1,Ann,0,18,won,no',
    '1,Bo,1,28,won,yes',
    '2,Ann,0,0,stopped,no',
    '2,Cy,0,0,stopped,no',
  ]);
});

it.each([
  ['no-scores', { score: '1', won: 'yes', status: 'won', default_moves: '1' }],
  ['debts', { score: '-2', status: 'won', default_moves: '1' }],
  ['throws', { score: '', status: 'failed' }],
])('moves for an absent student, and reports the result of %s', async (game, row) => {
  const room = await openClass({ game, options: { goal: 1 }, moveSeconds: 1 });
  await room.join('Ann');
  await room.steer('open');
  await room.allEnded();
  expect(await room.rows()).toMatchObject([{ name: 'Ann', bots: '1', ...row }]);
});

it('gives no score for a match that replays differently after the game was edited', async () => {
  const room = await openClass({ game: 'edited', options: { goal: 1 } });
  const ann = await room.join('Ann');
  await room.steer('open');
  await play(ann, (await room.groupOf(ann)).matchId, () => ({ dice: 1 }));
  expect((await room.rows())[0].score).toMatch(/^[1-6]$/);
  const afterMove = 'state.totals[seat] += 100;';
  writeFileSync(join(games, 'edited.mjs'), raceGame('edited', { afterMove }));
  await killAndRestart();
  expect(await room.rows()).toMatchObject([{ actions: '[{"dice":1}]', score: '' }]);
});

it('opens a class for every phased game, and says why it cannot open others', async () => {
  const { games: listed } = await client.call('games', {});
  const inGroups = listed.filter(({ hasGroups }) => hasGroups).map(({ name }) => name);
  expect(inGroups).toEqual(expect.arrayContaining(['sheriff', 'colors', 'public-goods']));
  for (const game of ['sheriff', 'colors']) {
    const room = await openClass({ game });
    await room.join('Ann');
    await room.steer('open');
    expect((await client.call('findClass', { code: room.code })).game).toBe(game);
    expect((await room.progress()).groups).toMatchObject([
      { status: 'running', players: [false, true, true, true].map((isBot) => ({ isBot })) },
    ]);
    await room.steer('end');
    expect((await room.rows())[0].status).toBe('stopped');
  }
  for (const [request, reason] of [
    [{ game: 'pebbles' }, /free-running/],
    [{ game: roster.name }, /there is no game/],
    [{ game: 'public-goods', options: { players: 9 } }, /from 2 to 8/],
    [{ game: 'two-thirds', moveSeconds: 5 }, /leave out moveSeconds/],
    [{ game: 'colors', files: { 'start.txt': ' '.repeat(70_000) } }, /at most 65,536 characters/],
  ])
    await expect(client.call('createClass', request)).rejects.toThrow(reason);
});

it('takes a student at a terminal from one group to the next', async () => {
  const [host, ann, bo] = [1, 2, 3].map(() => LineClient.connect(tcpPort));
  const [, code] = await host.send(
    'teach --game public-goods --players 2 --rounds 1 --move-seconds 600',
    /class (\w{8}) /,
  );
  await ann.send(`class ${code} Ann`, /You have joined/);
  await host.send('open', /The round is open/);
  await ann.waitFor(/You are Ann in a game of public-goods[^]*s left/);
  await bo.send(`class ${code} Bo`, /You play in the next one/);
  await host.send('groups', /running +Ann \(to move\)/);
  await host.send('end', /1 group is still playing/);
  await ann.send('{"contribution":0}', /won by Ann/);
  await host.send('open', /The round is open/);
  for (const student of [ann, bo]) {
    await student.waitFor(/Round 2 begins[^]*s left/);
    await student.send('{"contribution":20}', /stored/);
  }
  await bo.waitFor(/won by/);
  await host.send('groups', /Ann +60 +2 rounds\nBo +32 +1 round/);
  await host.send('end', /after 2 rounds of public-goods[^]*groups\.csv/);
  await ann.waitFor(/The class has ended/);
  for (const { text, input } of [host, ann, bo]) {
    expect(text).not.toContain(`game of ${roster.name}`);
    input.destroy();
  }
});

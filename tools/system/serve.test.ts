import { cairn, scratchFolder, startTestRedis, until } from '@cairn/launcher/testing';
import { readInbox, readLog } from '@cairn/store';
import { clientOf, seatPlayers, LineClient, Viewer } from './clients';
import { Deployment } from './deployment';

const running = [];
afterEach(() => running.splice(0).forEach((child) => child.kill('SIGKILL')));

function terminal(args, options) {
  const exit = cairn(args, { ...options, input: null });
  running.push(exit.child);
  return Object.assign(new LineClient(exit.child.stdin, exit.child.stdout), { exit });
}

it('serves a game to two cairn join and one nc, one of them late, and has the winner after a restart', async () => {
  const [cwd, env] = [scratchFolder(), { HOME: scratchFolder() }];
  let server = terminal(['serve', '--port', '0', '--tcp-port', '0'], { cwd });
  const [, port] = await server.waitFor(/cairn join 127.0.0.1 (\d+)/);
  expect(await cairn(['serve'], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('is in use by process'),
  });
  expect(
    await cairn(['serve', '--data', 'other', '--port', '0', '--tcp-port', port], { cwd }),
  ).toMatchObject({ status: 1, stderr: expect.stringContaining('address already in use') });

  const join = () => terminal(['join', '127.0.0.1', port], { env });
  const [ann, bo, cy] = [join(), join(), LineClient.connect(Number(port))];
  await Promise.all([
    ann.send('name ann', /Hello/),
    bo.send('name bo', /Hello/),
    cy.send('name cy', /Hello/),
  ]);
  await ann.send('create kitchen --deadline 6', /1 of 6 seats/);
  await Promise.all([bo, cy].map((player) => player.send('join Kitchen', /Type ready/)));
  await Promise.all([ann, bo, cy].map((player) => player.send('ready', /Round 1: pick/)));
  await cy.send('many', /must be a whole number from 0 to 100.*\nRound 1: pick/);
  await Promise.all([ann.send('20', /stored/), cy.send('60', /stored/)]);
  await bo.waitFor(/bo +- +0 +late, and out[^]*Goodbye: you had not moved by the deadline/);
  expect((await bo.exit).status).toBe(0);
  for (let round = 2; round <= 5; round++) {
    await Promise.all(
      [ann, cy].map((player) => player.waitFor(new RegExp(`Round ${round}: pick`))),
    );
    await Promise.all([ann.send('1', /stored/), cy.send('0', /zero rule applied/)]);
  }
  await Promise.all(
    [ann, cy].map((player) => player.waitFor(/ann has won, with 5 points after 5 rounds/)),
  );

  server.exit.child.kill('SIGKILL');
  await ann.waitFor(/connection is lost/);
  server = terminal(['serve', '--port', '0', '--tcp-port', port], { cwd });
  await ann.waitFor(/Welcome back, ann/);
  const again = join();
  await again.waitFor(/Welcome back, bo/);
  await until(
    'the win is counted',
    async () => (await again.send('leaderboard', /1 +ann +1|Nobody/))[0] !== 'Nobody',
  );
  server.exit.child.kill('SIGINT');
  expect((await server.exit).status).toBe(130);
});

it('loses no pick when the gateway and the referee are killed in mid-round, and the clients come back', async () => {
  const server = await startTestRedis();
  const deployment = new Deployment(server.url);
  let viewer;
  try {
    const [gateway] = await deployment.start(['gateway', 'referee']);
    const { port, tcpPort } = await gateway.started;
    const { matchId, players } = await seatPlayers(await clientOf(gateway), 3, {
      game: 'two-thirds',
      options: { rounds: 1, deadline: 600 },
    });
    viewer = new Viewer(players[0], matchId);
    const [confirmed, cutOff] = [1, 2].map(() =>
      terminal(['join', '127.0.0.1', `${tcpPort}`], { env: { HOME: scratchFolder() } }),
    );
    await Promise.all(
      [confirmed, cutOff].map((player, at) =>
        player.send(`ticket ${players[at + 1].secret}`, /Round 1: pick/),
      ),
    );
    await confirmed.send('30', /stored/);

    await deployment.all('referee')[0].child.stop('SIGKILL');
    const moved = viewer.watcher.move(0, { pick: 10 });
    await until(
      'it is in the inbox',
      async () => (await readInbox(deployment.redis, matchId)).messages.length > 0,
    );
    await gateway.child.stop('SIGKILL');
    await cutOff.waitFor(/connection is lost/);
    cutOff.input.write('80\n');
    await deployment.start(['gateway', 'referee'], {
      CAIRN_PORT: `${port}`,
      CAIRN_TCP_PORT: `${tcpPort}`,
    });

    await moved;
    await Promise.all(
      [confirmed, cutOff].map((player) => player.waitFor(/average 40.00, target 26.67: 30 wins/)),
    );
    await viewer.waitFor('the end', ({ end }) => end);
    expect(viewer.news).toHaveLength(1);
    const { entries } = await readLog(deployment.redis, matchId, 0);
    expect(entries.flatMap(({ action }) => action?.pick ?? []).toSorted()).toEqual([10, 30, 80]);
  } finally {
    viewer?.watcher.close();
    await deployment.stop().then(server.stop);
  }
});

import { cairn, scratchFolder, startTestRedis, until } from '@cairn/launcher/testing';
import { readInbox, readLog } from '@cairn/store';
import { clientOf, seatPlayers, Typist, Viewer } from './clients';
import { Deployment } from './deployment';

const running = [];
afterEach(() => running.splice(0).forEach((child) => child.kill('SIGKILL')));

function terminal(args, options) {
  const exit = cairn(args, { ...options, input: null });
  running.push(exit.child);
  return Object.assign(new Typist(exit.child.stdin, exit.child.stdout), { exit });
}

it('serves a game to two cairn join and one nc, one of them late, and has the winner after a restart', async () => {
  const [cwd, env] = [scratchFolder(), { HOME: scratchFolder() }];
  let server = terminal(['serve', '--port', '0', '--tcp-port', '0'], { cwd });
  const [, port] = await server.reads(/cairn join 127.0.0.1 (\d+)/);
  expect(await cairn(['serve'], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('is in use by process'),
  });
  expect(
    await cairn(['serve', '--data', 'other', '--port', '0', '--tcp-port', port], { cwd }),
  ).toMatchObject({ status: 1, stderr: expect.stringContaining('address already in use') });

  const join = () => terminal(['join', '127.0.0.1', port], { env });
  const [ann, bo, cy] = [join(), join(), Typist.dial(Number(port))];
  await Promise.all([
    ann.types('name ann', /Hello/),
    bo.types('name bo', /Hello/),
    cy.types('name cy', /Hello/),
  ]);
  await ann.types('create kitchen --deadline 6', /1 of 6 seats/);
  await Promise.all([bo, cy].map((player) => player.types('join Kitchen', /Type ready/)));
  await Promise.all([ann, bo, cy].map((player) => player.types('ready', /Round 1: pick/)));
  await cy.types('many', /must be a whole number from 0 to 100.*\nRound 1: pick/);
  await Promise.all([ann.types('20', /stored/), cy.types('60', /stored/)]);
  await bo.reads(/bo +- +0 +late, and out[^]*Goodbye: you had not moved by the deadline/);
  expect((await bo.exit).status).toBe(0);
  for (let round = 2; round <= 5; round++) {
    await Promise.all([ann, cy].map((player) => player.reads(new RegExp(`Round ${round}: pick`))));
    await Promise.all([ann.types('1', /stored/), cy.types('0', /zero rule applied/)]);
  }
  await Promise.all(
    [ann, cy].map((player) => player.reads(/ann has won, with 5 points after 5 rounds/)),
  );

  server.exit.child.kill('SIGKILL');
  await ann.reads(/connection is lost/);
  server = terminal(['serve', '--port', '0', '--tcp-port', port], { cwd });
  await ann.reads(/Welcome back, ann/);
  const again = join();
  await again.reads(/Welcome back, bo/);
  await until(
    'the win is counted',
    async () => (await again.types('leaderboard', /1 +ann +1|Nobody/))[0] !== 'Nobody',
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
        player.types(`ticket ${players[at + 1].secret}`, /Round 1: pick/),
      ),
    );
    await confirmed.types('30', /stored/);

    await deployment.all('referee')[0].child.stop('SIGKILL');
    const moved = viewer.watcher.move(0, { pick: 10 });
    await until(
      'it is in the inbox',
      async () => (await readInbox(deployment.redis, matchId)).messages.length > 0,
    );
    await gateway.child.stop('SIGKILL');
    await cutOff.reads(/connection is lost/);
    cutOff.input.write('80\n');
    await deployment.start(['gateway', 'referee'], {
      CAIRN_PORT: `${port}`,
      CAIRN_TCP_PORT: `${tcpPort}`,
    });

    await moved;
    await Promise.all(
      [confirmed, cutOff].map((player) => player.reads(/average 40.00, target 26.67: 30 wins/)),
    );
    await viewer.sees('the end', ({ end }) => end);
    expect(viewer.news).toHaveLength(1);
    const { entries } = await readLog(deployment.redis, matchId, 0);
    expect(entries.flatMap(({ action }) => action?.pick ?? []).toSorted()).toEqual([10, 30, 80]);
  } finally {
    viewer?.watcher.close();
    await deployment.stop().then(server.stop);
  }
});

import { cairn, PLAY_PEBBLES, scratchFolder, until } from '@cairn/launcher/testing';
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';

function processes() {
  const rows = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,stat=,args='], {
    encoding: 'utf8',
  })
    .trim()
    .split('\n');
  return rows
    .map((row) => /(\d+) +(\d+) (\S+) +(.*)/.exec(row))
    .filter(([, , , state]) => !state.startsWith('Z'))
    .map(([, pid, parent, , args]) => ({ pid: Number(pid), parent: Number(parent), args }));
}

/** Starts `cairn play`, waits until it is in mid-match, and returns it with its child processes. */
async function underWay(maxTurns) {
  const cwd = scratchFolder();
  const command = cairn(
    [
      ...PLAY_PEBBLES,
      '--players',
      '4',
      '--strategy',
      'random',
      '--pace',
      '4',
      '--max-turns',
      maxTurns,
      '--json',
      '--out',
      '.',
    ],
    { cwd },
  );
  await until(
    'turns are played',
    () => statSync(join(cwd, 'player1_output.txt'), { throwIfNoEntry: false })?.size > 2000,
  );
  const children = processes().filter(({ parent }) => parent === command.child.pid);
  return { command, children, find: (name) => children.find(({ args }) => name.test(args)).pid };
}

async function expectGone(children) {
  // Redis, four services and the watchdog.
  expect(children).toHaveLength(6);
  await until(
    'all have gone',
    () => !processes().some(({ pid }) => children.some((child) => child.pid === pid)),
  );
}

it.each(['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGKILL'])(
  'leaves no process behind after %s, not even a paused one',
  async (signal) => {
    const { command, children, find } = await underWay('0');
    process.kill(find(/player\.js/), 'SIGSTOP');
    command.child.kill(signal);
    await command;
    await expectGone(children);
  },
);

it('replaces a service that dies', async () => {
  const { command, children, find } = await underWay('1000');
  process.kill(find(/bag\.js/), 'SIGKILL');
  expect(JSON.parse((await command).stdout)).toMatchObject({ status: 'limit', turns: 1000 });
  await expectGone(children);
});

it('says so when its Redis dies', async () => {
  const { command, children, find } = await underWay('0');
  process.kill(find(/(redis|valkey)-server/), 'SIGKILL');
  expect(await command).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('the private Redis has died'),
  });
  await expectGone(children);
});

import { InputError, wholeNumber } from '@cairn/engine';
import { roster } from '@cairn/games';
import { GatewayError, GROUPS_FILE, MAX_MOVE_SECONDS } from '@cairn/protocol';
import { callerOf } from '../api/caller';
import { resumeAt } from '../transports/tcp/parse';
import type { Command, HostNotes, Session } from '../transports/tcp/session';
import { followRoster, formatProgress } from './tcp-groups';

/** The TCP commands with which people host a class or join one. */
export const classCommands = {
  async class(session, text) {
    session.requireMenu();
    const [code = '', ...name] = text.split(' ');
    const { matchId, ticket } = await session.call('joinClass', { code, name: name.join(' ') });
    await enterClass(session, matchId, ticket, 'You have joined. The host opens each round.');
  },

  async teach(
    session,
    _text,
    {
      game = session.firstGameWith((each) => each.notices?.classConfig),
      token,
      autoClose = 'no',
      moveSeconds,
      ...options
    },
  ) {
    session.requireMenu();
    if (autoClose !== 'yes' && autoClose !== 'no')
      throw new InputError('--auto-close is yes or no');
    const { matchId, key, code, link } = await session.call('createClass', {
      game,
      options,
      autoClose: autoClose === 'yes',
      moveSeconds:
        moveSeconds === undefined
          ? undefined
          : wholeNumber(moveSeconds, '--move-seconds', 1, MAX_MOVE_SECONDS),
      operatorToken: token,
    });
    const page = link ? `, or open ${link}` : '';
    await enterClass(
      session,
      matchId,
      key,
      `Students type: class ${code} THEIR-NAME${page}\nYou type open and close for each round, and end to finish early.`,
    );
  },

  open: (session) => changeRound(session, 'open'),
  close: (session) => changeRound(session, 'close'),

  async groups(session) {
    session.say(
      formatProgress(await session.call('groups', { matchId: session.requireMatchId() })),
    );
  },

  async end(session, text) {
    const matchId = session.requireMatchId();
    if (text !== '' && text !== 'now') throw new InputError('type: end, or end now');
    const { view, seat } = await session.call('view', { matchId });
    const progress = session.following?.game?.text.terminal?.progress?.(view);
    if (progress && seat === null && text === '')
      throw new GatewayError(
        'ROUND_IS_OPEN',
        `a round is open, and ${progress}; type close to score it first, or end now to discard it`,
      );
    if (session.following?.game === roster && text === '')
      await checkGroupsHaveEnded(session, matchId);
    await session.call('steerRound', { matchId, kind: 'end' });
  },

  remove: (session, name) =>
    session.call('removeStudent', { matchId: session.requireMatchId(), name }),
  async resume(session, text, options) {
    session.requireMenu();
    const [matchId = '', secret = ''] = text.split(' ');
    await followClass(session, matchId, secret, resumeAt(matchId, options));
  },
} satisfies Record<string, Command>;

async function changeRound(session: Session, kind: 'open' | 'close'): Promise<void> {
  await session.call('steerRound', { matchId: session.requireMatchId(), kind });
  if (kind === 'open') session.say('The round is open.');
}

async function checkGroupsHaveEnded(session: Session, matchId: string): Promise<void> {
  const { groups } = await session.call('groups', { matchId });
  const running = groups.filter(({ status }) => status === 'running').length;
  if (running === 0) return;
  throw new GatewayError(
    'ROUND_IS_OPEN',
    `${running === 1 ? '1 group is' : `${running} groups are`} still playing; wait, or type end now to stop the round`,
  );
}

function enterClass(
  session: Session,
  matchId: string,
  secret: string,
  text: string,
): Promise<void> {
  const comeBack = `resume ${matchId} ${secret}`;
  session.say({
    type: 'info',
    text: `${text}\nIf the connection drops, come back with: ${comeBack}`,
    comeBack,
  });
  return followClass(session, matchId, secret, 0);
}

async function followClass(
  session: Session,
  matchId: string,
  secret: string,
  after: number,
): Promise<void> {
  const caller = callerOf(session.address, secret);
  const hasGroups = (await session.api.call('match', { matchId }, caller)).game === roster.name;
  const hostNotes = hostNotesOf(matchId, secret, hasGroups);
  await (hasGroups
    ? followRoster(session, matchId, caller, { after, hostNotes })
    : session.follow(matchId, caller, after, { hostNotes }));
}

/** Returns undefined for a student, whose secret is a ticket and not an owner key. */
function hostNotesOf(matchId: string, secret: string, hasGroups: boolean): HostNotes | undefined {
  if (!secret.startsWith('key_')) return undefined;
  return {
    onLeave: `The class goes on. To come back to it: resume ${matchId} ${secret}`,
    onEnd: hasGroups
      ? `To save the scores: curl -O -H "Authorization: Bearer ${secret}" URL/api/matches/${matchId}/files/${GROUPS_FILE}`
      : `To save its record and files: cairn export ${matchId} --server URL --token ${secret}`,
  };
}

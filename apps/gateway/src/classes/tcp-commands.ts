import { InputError } from '@cairn/engine';
import { GatewayError } from '@cairn/protocol';
import { callerOf } from '../api/caller';
import { resumeAt } from '../transports/tcp/parse';
import type { Command, HostNotes, Session } from '../transports/tcp/session';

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
    await session.call('steerRound', { matchId, kind: 'end' });
  },

  remove: (session, name) =>
    session.call('removeStudent', { matchId: session.requireMatchId(), name }),
  async resume(session, text, options) {
    session.requireMenu();
    const [matchId = '', secret = ''] = text.split(' ');
    await session.call('match', { matchId });
    await session.follow(
      matchId,
      callerOf(session.address, secret),
      resumeAt(matchId, options),
      hostNotes(matchId, secret),
    );
  },
} satisfies Record<string, Command>;

async function changeRound(session: Session, kind: 'open' | 'close'): Promise<void> {
  await session.call('steerRound', { matchId: session.requireMatchId(), kind });
  if (kind === 'open') session.say('The round is open.');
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
  return session.follow(matchId, callerOf(session.address, secret), 0, hostNotes(matchId, secret));
}

/** Returns undefined for a student, whose secret is a ticket and not an owner key. */
function hostNotes(matchId: string, secret: string): HostNotes | undefined {
  if (!secret.startsWith('key_')) return undefined;
  return {
    onLeave: `The class goes on. To come back to it: resume ${matchId} ${secret}`,
    onEnd: `To save its record and files: cairn export ${matchId} --server URL --token ${secret}`,
  };
}

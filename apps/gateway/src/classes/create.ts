import { newMatchIdentity, headerFor, InputError } from '@cairn/engine';
import type { InputOf } from '@cairn/protocol';
import { claimCode, MATCH_LIFE_MS } from '@cairn/store';
import { randomInt } from 'node:crypto';
import { gameForNewMatch } from '../creation/choose-game';
import { planMatch } from '../creation/plan';
import { startMatch, type CreationContext } from '../creation/start';

/** It has no look-alike characters, and no vowels, so that a code never spells a word. */
const CODE_CHARACTERS = 'BCDFGHJKMNPQRSTVWXYZ23456789';
const CODE_LENGTH = 8;

/** Starts a class's match with no students. `owners` are the hashes of the secrets that may control it. */
export async function createClass(
  context: CreationContext,
  { input, owners }: { input: InputOf<'createClass'>; owners: string[] },
): Promise<{ matchId: string; code: string }> {
  const game = await gameForNewMatch(context, input);
  if (!game.notices?.classConfig) throw new InputError(`${game.name} cannot be played as a class`);
  if ('players' in input.options)
    throw new InputError('a class takes whoever joins; leave out the number of players');
  const { plan } = await planMatch(game, input);
  const header = headerFor(
    game,
    { config: game.notices.classConfig(plan.config, { autoClose: input.autoClose }), names: [] },
    newMatchIdentity(game, new Date().toISOString()),
  );
  const { matchId } = header;
  let code: string;
  do code = randomCode();
  while (!(await claimCode(context.redis, code, matchId, MATCH_LIFE_MS)));
  await startMatch(context, game, header, { kind: 'class', access: { owners, code } });
  return { matchId, code };
}

function randomCode(): string {
  const randomLetter = (): string => CODE_CHARACTERS[randomInt(CODE_CHARACTERS.length)]!;
  return Array.from({ length: CODE_LENGTH }, randomLetter).join('');
}

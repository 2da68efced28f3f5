import { scratchFolder } from '@cairn/launcher/testing';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { button, describeSite, MARKUP, sees } from './site.fixture';
import { PHONE } from './test-browser';

const PROJECTOR = { viewport: { width: 1280, height: 720 } };
const PUBLIC_GOODS = resolve(__dirname, '../../examples/games/public-goods.mjs');
const games = scratchFolder({
  'vote.mjs': `export default {
    name: 'vote',
    seats: { min: 0, max: 100 },
    setup: () => ({ isOpen: false, isOver: false, votes: [] }),
    waiting: ({ isOpen, votes }) => votes.flatMap((vote, seat) => (isOpen && !vote ? [seat] : [])),
    actions: () => [{ vote: 'tea' }, { vote: 'coffee' }],
    apply: (state, seat, { vote }) => void (state.votes[seat] = vote),
    winners: ({ isOver }) => (isOver ? [] : undefined),
    notices: {
      classConfig: (config) => config,
      apply(state, { kind }) {
        if (kind === 'join') state.votes.push(null);
        if (kind === 'open') state.isOpen = true;
        if (kind === 'close') state.isOver = true;
        return [];
      },
    },
  };`,
});

describeSite(
  'a class for any game',
  (site) => {
    async function openClass(game, fields = {}) {
      const projector = await site.open('/teach', PROJECTOR);
      await projector.getByLabel('Game').selectOption(game);
      for (const [label, value] of Object.entries(fields))
        await projector.getByLabel(label, { exact: true }).fill(value);
      await site.visitors.inspect(projector, `teach-${game}`);
      await button(projector, 'Open the class').click();
      const code = await projector.locator('.invitation b').innerText();
      async function phoneOf(name) {
        const phone = await site.open(`/j/${code}`, PHONE);
        await phone.getByLabel('Your name').fill(name);
        await button(phone, 'Join').click();
        return phone;
      }
      const join = (name) => site.client.call('joinClass', { code, name });
      return { projector, phoneOf, join };
    }

    async function contribute({ matchId: classId, ticket }, contribution) {
      const student = site.client.as(ticket);
      const { matchId } = (await student.call('view', { matchId: classId })).view.group;
      await student.call('move', { matchId, turn: 0, action: { contribution } });
    }

    /** Nobody can scroll a projector, so the page and every group's card must fit on it. */
    async function expectToFit(projector, name) {
      const hidden = await projector.evaluate(
        `[document.documentElement, document.querySelector('.groups')].map((box) => box.scrollHeight - box.clientHeight)`,
      );
      await site.visitors.inspect(projector, name);
      expect(hidden).toEqual([0, 0]);
    }

    it('takes phones through three rounds of groups, and shows the progress and the scores', async () => {
      const { projector, phoneOf, join } = await openClass('public-goods', {
        Rounds: '1',
        'Seconds for a move': '600',
      });
      const phone = await phoneOf('Ann');
      await sees(phone, 'Waiting for round 1');
      const names = [
        MARKUP,
        'W'.repeat(32),
        ...Array.from({ length: 27 }, (_, at) => `Student ${at}`),
      ];
      const others = await Promise.all(names.map(join));
      await sees(projector, '30 have joined');
      await site.visitors.inspect(projector, 'groups-joining');

      await button(projector, 'Start round 1').click();
      await sees(phone, /Round 1, group \d/);
      await Promise.all(others.map((student, at) => contribute(student, at % 21)));
      await sees(projector, '7 of 8 groups finished');
      await sees(projector, /^Annto move$/);
      await expectToFit(projector, 'groups-playing');
      const late = await phoneOf('Bo');
      await sees(late, 'Round 1 began before you joined');
      await site.visitors.inspect(late, 'groups-latecomer');
      await phone.reload();
      await sees(phone, 'Your move');
      await site.visitors.inspect(phone, 'groups-phone');
      await phone.getByLabel('Contribution', { exact: true }).selectOption('7');
      await button(phone, 'Make the move').click();
      await sees(phone, /Ann scores \d/);
      await site.visitors.inspect(phone, 'groups-phone-result');
      await sees(projector, 'Round 1 is over');
      expect(await projector.locator('.totals li').count()).toBe(30);
      await expectToFit(projector, 'groups-scores');

      await Promise.all(Array.from({ length: 29 }, (_, at) => join(`Latecomer ${at}`)));
      await button(projector, 'Start round 2').click();
      for (const each of [phone, late]) await sees(each, 'Your move');
      await sees(projector, '0 of 15 groups finished');
      await expectToFit(projector, 'groups-small');
      await button(projector, 'End round 2 now').click();
      await sees(late, 'The match was stopped');
      await Promise.all(Array.from({ length: 60 }, (_, at) => join(`Guest ${at}`)));
      await button(projector, 'Start round 3').click();
      await sees(projector, '0 of 30 groups finished');
      await expectToFit(projector, 'groups-brief');
      await button(projector, 'End the class').click();
      await button(projector, 'End it now').click();
      await sees(phone, 'The class has ended');
      await site.visitors.inspect(phone, 'groups-phone-ended');
      const [download] = await Promise.all([
        projector.waitForEvent('download'),
        button(projector, 'Download the CSV').click(),
      ]);
      const lines = readFileSync(await download.path(), 'utf8')
        .trim()
        .split('\n');
      expect(lines).toHaveLength(1 + 30 + 60 + 120);
      expect(lines.find((line) => line.includes(',Ann,'))).toContain('[{""contribution"":7}]');
      await site.visitors.inspect(projector, 'groups-ended');
    }, 180_000);

    it("gives a shipped game's group its own screen", async () => {
      const { projector, phoneOf } = await openClass('colors');
      const phone = await phoneOf('Ann');
      await sees(projector, '1 has joined');
      await button(projector, 'Start round 1').click();
      await sees(phone, 'Your move');
      await sees(phone, 'best bot 3');
      await site.visitors.inspect(phone, 'groups-colors');
    });

    it("plays the operator's game in one room, if it has rules for that", async () => {
      const { projector, phoneOf } = await openClass('vote');
      const phone = await phoneOf('Ann');
      await button(projector, 'Show 1 name').waitFor();
      await button(projector, 'Open a round').click();
      await button(phone, /coffee/i).click();
      await sees(projector, /coffee/);
      await site.visitors.inspect(projector, 'room-projector');
      await site.visitors.inspect(phone, 'room-phone');
      await button(projector, 'Close the round').click();
      await sees(phone, 'It is a draw');
    });
  },
  { env: { CAIRN_GAMES: `${PUBLIC_GOODS},${games}` } },
);

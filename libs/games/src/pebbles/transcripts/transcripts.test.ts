import fc from 'fast-check';
import { transcripts } from '.';
import { scriptedHost } from '../../host.fixture';
import { newMatch, play, range } from '../match.fixture';
import { files as outputFiles } from '../text';

const BAGS = { usual: range(1, 100).join(), low: range(1, 50).join(), one: '1' };

function filesOf(setting) {
  const match = newMatch(setting);
  const files = {};
  const append = (file, lines) => (files[file] = (files[file] ?? '') + lines);
  for (const { events } of play(match))
    events.forEach((event) => outputFiles.writeEvent(event, match.names, append));
  outputFiles.writeEnd({ header: match.header, state: match.state, end: match.result() }, append);
  return Object.keys(files)
    .sort()
    .map((file) => files[file]);
}

function check(texts, options = {}) {
  const files = texts.map((text, at) => ({
    path: `class/player${at + 1}_output.txt`,
    lines: text.split('\n'),
  }));
  const { breaches, unreadable } = transcripts.checker(options, scriptedHost(BAGS))(files);
  return [...breaches.map(({ file, line, rule }) => `${file[12]}:${line} ${rule}`), ...unreadable];
}

/** A file from shorthand: `+9Y` draws a 9 from Y, and `-9B` discards it to B. */
function written(moves, name = 'player1') {
  const hand = [];
  return moves
    .split(' ')
    .map((move) => {
      const [weight, bag] = [Number(move.slice(1, -1)), move.at(-1)];
      if (move[0] === '+') hand.push(weight);
      else if (hand.includes(weight)) hand.splice(hand.indexOf(weight), 1);
      const did = move[0] === '+' ? `drawn a ${weight} from` : `discarded a ${weight} to`;
      return `${name} has ${did} bag ${bag}\n${name} hand is ${hand.join(', ')}\n`;
    })
    .join('');
}

function numberBags(text, first, name) {
  return text.replace(/bag ([A-Z])/g, (_, bag) =>
    name('XYZ'.includes(bag) ? 'Black' : 'White', first + ('XYZABC'.indexOf(bag) % 3)),
  );
}

const DEAL = range(1, 10)
  .map((weight) => `+${weight}X`)
  .join(' ');
const WIN = `${DEAL} -1A +46Y`;
const STRICT = { strict: true, bags: ['usual', 'usual', 'usual'] };

it("passes Cairn's own files under every check", () => {
  for (const seed of range(1, 10)) expect(check(filesOf({ seed: `${seed}` }), STRICT)).toEqual([]);
  expect(check(filesOf({ maxTurns: 5 }), STRICT)).toEqual([]);
  expect(check(filesOf({ bags: Array(3).fill(Array(33).fill(10)) }), { strict: true })).toEqual([]);
});

it('has Cairn write the lines of the rules', () => {
  const [text] = filesOf({ players: 1, bags: Array(3).fill(Array(11).fill(9)), maxTurns: 1 });
  expect(text.split('\n').slice(18)).toEqual([
    expect.stringMatching(/^player1 has drawn a 9 from bag [XYZ]$/),
    'player1 hand is 9, 9, 9, 9, 9, 9, 9, 9, 9, 9',
    expect.stringMatching(/^player1 has discarded a 9 to bag [ABC]$/),
    'player1 hand is 9, 9, 9, 9, 9, 9, 9, 9, 9',
    expect.stringMatching(/^player1 has drawn a 9 from bag [XYZ]$/),
    'player1 hand is 9, 9, 9, 9, 9, 9, 9, 9, 9, 9',
    'player1 stops: no winner',
    '',
  ]);
});

describe.each([
  ['brackets', (text) => text.replace(/is (.*)/g, 'is [$1]')],
  ['Player 1', (text) => text.replace(/player(\d)/g, 'Player $1')],
  ['players counted from 0', (text) => text.replace(/player(\d)/g, (_, n) => `player${n - 1}`)],
  ['a 15 pebble', (text) => text.replace(/ a (\d+)/g, ' a $1 pebble')],
  ['capitals', (text) => text.toUpperCase()],
  [
    'black and white bags',
    (text) => text.replace(/from bag/g, 'from black bag').replace(/to bag/g, 'to a white bag'),
  ],
  [
    'bags numbered from 0',
    (text) => numberBags(text, 0, (colour, number) => `${colour}Bag${number}`),
  ],
  [
    'bags numbered from 1',
    (text) => numberBags(text, 1, (colour, number) => `${colour} bag ${number}`),
  ],
  [
    'no spaces',
    (text) =>
      text
        .replace(/ (from|to) bag /g, '$1 bag')
        .replaceAll(', ', ',')
        .replaceAll(' a ', ' a')
        .replaceAll('has ', 'has'),
  ],
  ['times', (text) => text.replace(/^(?=.)/gm, '[12:30:05] ')],
  [
    'sorted hands',
    (text) => text.replace(/is (.*)/g, (_, hand) => `is ${hand.split(', ').sort().join(', ')}`),
  ],
  ['weights after hands', (text) => text.replace(/is (.*)/g, 'is $1 (total 55)')],
  ['totals after hands', (text) => text.replace(/is (.*)/g, 'is [$1], total 512')],
  ['sums after hands', (text) => text.replace(/is (.*)/g, 'is $1 = 512')],
  [
    'totals on lines of their own',
    (text) => text.replace(/is .*/g, '$&\nTotal weight of hand: 129\nhand sum is 5'),
  ],
  ['"hand contains"', (text) => text.replaceAll('hand is', 'hand contains')],
  ['"now has"', (text) => text.replace(/hand is (.*)/g, 'now has [$1]')],
  ['a move and its hand on one line', (text) => text.replace(/\nplayer\d hand is/g, '; hand is')],
  [
    '"picked" and "the X bag"',
    (text) => text.replaceAll('drawn', 'picked').replace(/bag (.)/g, 'the $1 bag'),
  ],
  ['"a pebble of weight"', (text) => text.replaceAll(' a ', ' a pebble of weight ')],
  [
    "the bags' contents",
    (text) => text.replace(/is .*/g, '$&\nbag X is [1, 2]\ntried to draw from bag Y but it has 0'),
  ],
  [
    'closing lines about hands',
    (text) =>
      `My hand\n${text}I lost with this hand.\nFinal hand total: 512\nThe winning hand is 50, 50`,
  ],
  ['an empty hand first', (text) => `player1 hand is []\n${text.split('\n').slice(19).join('\n')}`],
  ['weights as 5.0', (text) => text.replace(/ \d+/g, '$&.0')],
  ['lines run together', (text) => text.replace(/(bag .)\n/g, '$1')],
  ['no first hand', (text) => text.split('\n').slice(20).join('\n')],
  ['the first hand on one line', (text) => text.split('\n').slice(19).join('\n')],
  ['a title and a closing line', (text) => `Pebble Game, run 3\n${text}Game over. Thanks!\n`],
])('files with %s', (_, vary) => {
  it('pass', () => expect(check(filesOf({}).map(vary), { bags: STRICT.bags })).toEqual([]));
  it('still show a breach', () => {
    expect(check([vary(written(`${DEAL} -1A +20Y -2A +30Z`))])).toEqual([
      expect.stringContaining('WHITE_BAG'),
    ]);
  });
  it('still show a pebble from nowhere', () => {
    const text = written(`${DEAL} -1A +20Y -2B +30Z`).replace(/30\n$/, '777\n');
    expect(check([vary(text)])).toEqual([expect.stringContaining('HAND_FOLLOWS_MOVE')]);
  });
  it('fail under --strict', () =>
    expect(check(filesOf({}).map(vary), STRICT)[0]).toContain('EXACT_WORDING'));
});

it('reads a first hand that is announced as ten pebbles', () => {
  const rest = written(WIN).split('\n').slice(19).join('\n');
  expect(check([`player1 has drawn their first 10 pebbles from bag X\n${rest}`])).toEqual([]);
  expect(check([`player1 has drawn 10 pebbles from bag Y\n${rest}`])).toEqual(['1:3 WHITE_BAG']);
});

it.each([
  ['a wrong white bag', written(`${DEAL} -1B +20Y`), ['1:21 WHITE_BAG']],
  ['a draw from a white bag', written(`${DEAL} -1A +20A`), ['1:23 BLACK_BAG']],
  ['a first hand from two bags', written(DEAL.replace('10X', '10Y')), ['1:19 FIRST_HAND']],
  [
    'a first hand of nine',
    written(DEAL.replace('+10X', '-1A +20X')),
    ['1:19 FIRST_HAND', '1:22 ENDS_WITH_TEN'],
  ],
  [
    'two discards running',
    written(`${DEAL} -1A -2A +20Y +21Y`),
    ['1:23 ALTERNATE', '1:27 ALTERNATE'],
  ],
  ['a draw before the discard', written(`${DEAL} +20Y -1B`), ['1:21 ALTERNATE']],
  ['playing on from 100', written(`${WIN} -2B +3Z`), ['1:25 STOPS_AT_100']],
  ['ending with nine', written(`${DEAL} -1A`), ['1:22 ENDS_WITH_TEN']],
  ['discarding what is not held', written(`${DEAL} -50A`), ['1:21 NOT_IN_HAND']],
  [
    'a hand that changes by itself',
    written(`${DEAL} -1A +20Y`).replace(/20\n$/, '21\n'),
    ['1:24 HAND_FOLLOWS_MOVE'],
  ],
  ['a claim without 100', `${written(DEAL)}player1 has won`, ['1:21 FALSE_WIN']],
  ['a weight of nothing', written(`${DEAL} -1A +0Y`), ['1:23 PEBBLE_EXISTS']],
])('names the line and rule of %s', (_, text, findings) => expect(check([text])).toEqual(findings));

it('finds two winners, whether or not they say so', () => {
  expect(check([written(WIN), written(WIN, 'player2')])).toEqual(['2:24 ONE_WINNER']);
  const claim = (name) => `${written(Array(10).fill('+10X').join(' '), name)}${name} has won`;
  expect(check([claim('player1'), claim('player2')])).toEqual(['2:21 ONE_WINNER']);
});

describe('a match with no winner', () => {
  const [first, second] = ['player1', 'player2'].map((name) => written(`${DEAL} -1A +20Y`, name));

  it.each(['', 'Game over', 'player2 has won'])('is a breach if it ends with %j', (closing) =>
    expect(check([first + closing, second])).toEqual(['1:24 NO_WINNER']),
  );
  it.each(['player1 stops: no winner', 'The user quit the game', 'player3 has won'])(
    'passes if it ends with %j',
    (closing) => expect(check([first + closing, second])).toEqual([]),
  );
  it('is not excused by a line before the moves', () =>
    expect(check([`Press E to exit\n${first}`])).toEqual(['1:25 NO_WINNER']));
});

it.each([
  [[1, 3], false, ['player3.txt MISSING_PLAYER']],
  [[2, 3], false, ['player2.txt MISSING_PLAYER']],
  [[0, 1], false, []],
  [[1, 3], true, []],
])('judges the files of players %j, with isPartial %j', (numbers, isPartial, findings) => {
  const files = numbers.map((number, at) => ({
    path: `player${number}.txt`,
    lines: written(at === 0 ? WIN : DEAL, `player${number}`).split('\n'),
  }));
  const { breaches } = transcripts.checker({}, scriptedHost({}))(files, isPartial);
  expect(breaches.map(({ file, rule }) => `${file} ${rule}`)).toEqual(findings);
});

describe('the choice of a bag', () => {
  function drawingFrom(bags) {
    const white = (at) => 'ABC'['XYZ'.indexOf(bags[at - 1] ?? 'X')];
    const turns = [...bags].map((bag, at) => `-1${white(at)} +1${bag}`);
    return check([`${written(`${DEAL} ${turns.join(' ')}`)}player1 stops: no winner`]);
  }

  it.each(['X'.repeat(145), `YZ${'X'.repeat(30)}YZ`, 'XY'.repeat(40)])(
    'is not random in %s',
    (bags) => expect(drawingFrom(bags)).toEqual([expect.stringContaining('RANDOM_BAG')]),
  );
  it.each(['X'.repeat(15), 'XY'.repeat(20)])('could be chance in %s', (bags) =>
    expect(drawingFrom(bags)).toEqual([]),
  );
});

it('lets any one of several equal pebbles be discarded under --strict, but keeps the order', () => {
  const text = `${written(`${DEAL} -2A +1Y -1B +9Z`)}player1 stops: no winner`;
  const ending = (kept) => text.replaceAll('is 3, 4, 5, 6, 7, 8, 9, 10, 1', `is ${kept}`);
  expect(check([ending('1, 3, 4, 5, 6, 7, 8, 9, 10')], STRICT)).toEqual([]);
  expect(check([ending('3, 1, 4, 5, 6, 7, 8, 9, 10')], STRICT)).toEqual(['1:26 EXACT_WORDING']);
});

it('finds output files under other names, unless there are some with the usual one', () => {
  const names = ['Player 1.txt', 'player_2.log', 'output-player3.txt'];
  expect(transcripts.among([...names, 'Player1.java', 'player1', 'players.txt'])).toEqual(names);
  expect(transcripts.among([...names, 'player1_output.txt'])).toEqual(['player1_output.txt']);
});

it('gives up on a file of blank lines', () =>
  expect(check(['\n'.repeat(100_001)])).toEqual([
    'class/player1_output.txt: the file is over the limit of 100,000 blank lines in a row',
  ]));

it('gives up on a file that draws for ever and shows no hand', () => {
  let read = 0;
  function* lines() {
    while (++read < 5000) yield 'player1 has drawn a 5 from bag X';
  }
  const { unreadable } = transcripts.checker({}, scriptedHost({}))([{ path: 'a', lines: lines() }]);
  expect([unreadable, read < 2000]).toEqual([[expect.stringContaining('no hand was')], true]);
});

it('finds pebbles that the bags never held', () => {
  expect(check([written(`${DEAL} -1A +51Y`)], { bags: ['low', 'low', 'low'] })).toEqual([
    '1:23 PEBBLE_EXISTS',
  ]);
  expect(check([written(DEAL.replace('+2X', '+1X'))], { bags: ['low', 'low', 'low'] })).toEqual([
    '1:3 PEBBLE_EXISTS',
  ]);
  const [first, second] = [
    written(DEAL),
    written(
      range(10, 19)
        .map((weight) => `+${weight}X`)
        .join(' '),
      'player2',
    ),
  ];
  expect(check([first, second], { bags: ['low', 'one', 'one'] })).toEqual(['2:20 PEBBLE_EXISTS']);
});

it('does not pass a file with no move in it', () => {
  for (const text of [
    '',
    'hello',
    'player1 hand is 10, 10, 10, 10, 10, 10, 10, 10, 10, 10\nplayer1 has won',
  ]) {
    expect(check([text])).toEqual([
      expect.stringContaining('player1_output.txt: no move was recognised'),
    ]);
  }
});

it('does not pass a file whose hands it cannot read', () => {
  const text = written(WIN).replace(/is .*/g, 'is [I@1b6d3586');
  expect(check([text])).toEqual([expect.stringContaining('no hand was recognised')]);
});

it('gives up on a file after a hundred breaches', () => {
  const findings = check([written(`${DEAL}${' -1B +1X'.repeat(500)}`)]);
  expect(findings).toHaveLength(101);
  expect(findings[100]).toContain('TOO_MANY');
});

it('notices any one move that goes missing', () => {
  const lines = filesOf({ players: 1 })[0].split('\n');
  fc.assert(
    fc.property(fc.integer({ min: 1, max: lines.length / 2 - 2 }), (move) => {
      expect(check([lines.toSpliced(move * 2, 1).join('\n')])).not.toEqual([]);
    }),
    { seed: 1 },
  );
});

import fc from 'fast-check';
import { scriptedHost } from '../host.fixture';
import { readStart } from './start-file';

const read = (text) => readStart('start.txt', scriptedHost({ 'start.txt': text }));
const NAMED = { config: { decks: 2 }, names: ['Ann', 'Bob', 'Cy'] };

describe.each([
  'Number of Decks, Player count, Player names\n2, 3, Ann, Bob, Cy',
  'Player names,DECKS\nAnn,Bob,Cy,2',
  'decks,players\n2,Ann,Bob,Cy',
  'decks,names\n2,"Ann, Bob, Cy"',
  'Number of Decks, Player count\n2, 3, Ann, Bob, Cy',
  'decks;count;names\n2;3;Ann\n;;Bob\n;;Cy',
  'decks\tplayer 1\tplayer 2\tplayer 3\tplayer 4\n2\tAnn\tBob\tCy\t',
  ',"decks","names",,\n,"2","Ann","Bob","Cy"',
  'decks,2\nplayers,Ann,Bob,Cy',
  'Setting;Value\nnames;Ann;Bob;Cy\nPlayer Count;3;;\nDecks;2;;',
  'decks=2\nplayers=Ann,Bob,Cy',
  'Number of Decks = 2 \nplayers: 3\nplayer.names = Ann, \\\n  B\\u006fb; Cy',
  'players=3\nplayers=Ann,Bob,Cy\nnum_decks 2',
  'decks 2\nplayers Ann,Bob,Cy',
  'decks=2 # two\nplayers="Ann,Bob,Cy" # , Di',
  'decks=2\nnames=[Ann, Bob, Cy]',
  'player3=Cy\nplayer1=Ann\ndecks=2\nplayer2=Bob',
])('%j', (text) => {
  it('is read', () => expect(read(text)).toEqual(NAMED));
  it('is read under a title, with comments, empty rows and CRLF', () => {
    expect(read(`Colors: game 1\n# decks=4\n\n${text}\n\n`.replaceAll('\n', '\r\n'))).toEqual(
      NAMED,
    );
  });
});

it.each([
  'Number of Decks, Player count\n4, 2',
  'players=2\ndecks=4',
  'players,decks\n2,4',
  'decks,4\n,\nplayers,2',
  'sep=;\ndecks;players\n4;2',
])('gives default names for %j', (text) => {
  expect(read(text)).toEqual({ config: { decks: 4 }, names: ['player1', 'player2'] });
});

it.each([
  'decks=2\nnames=Ann,Bob,Cy\nstrategy=Random, best\nseed=a b',
  'decks,names,strategy,seed\n2,Ann,Bob,Cy,random,best,a b',
  'seed,strategy,decks,players\na b,random,best,2,Ann,Bob,Cy',
])('reads the strategies and the seed of %j', (text) => {
  expect(read(text)).toEqual({ ...NAMED, strategies: ['random', 'best'], seed: 'a b' });
});

it.each([
  ['Stratgy: random\ndecks: 2\nplayers: 3', "start.txt:1: 'Stratgy: random' is read as a title"],
  ['decks,names,seed\n2,Ann,Bob,Cy', "start.txt:2: 'Cy' is read as the seed, not as a name"],
  [
    'decks=2\nplayers=Ann, Bob and Cy',
    "start.txt:2: 'Bob and Cy' is read as one player; commas separate names",
  ],
])('warns of %j', (text, warning) => {
  const host = scriptedHost({ 'start.txt': text });
  readStart('start.txt', host);
  expect(host.said).toEqual([warning]);
});

it('takes any text for a name', () => {
  expect(read("decks=1\nnames=__proto__, Zoë O'Neil, =1+1").names).toEqual([
    '__proto__',
    "Zoë O'Neil",
    '=1+1',
  ]);
  expect(read('players,Player 1,Player 2\ndecks,1').names).toEqual(['Player 1', 'Player 2']);
});

it.each([
  ['\n', 'start.txt: the file is empty'],
  ['\n2, 3', "start.txt:2: '2, 3' has no header, so which number is the decks?"],
  ['My game\n2\n3', "start.txt:2: '2' has no header, so which number is the decks?"],
  [
    'decks=5\nplayers=2',
    "start.txt:1: the number of decks must be a whole number from 1 to 4, not '5'",
  ],
  [
    'decks,players\n1,1',
    "start.txt:2: the number of players must be a whole number from 2 to 4, not '1'",
  ],
  ['decks=two\nplayers=2', "not 'two'"],
  ['decks,players\n1,2,3', "start.txt:2: the file has 1 name, '3', but the number of players is 2"],
  [
    'decks=1\ncount=3\nnames=Ann,Bob',
    "start.txt:3: the file has 2 names, 'Ann, Bob', but the number of players is 3",
  ],
  ['decks=1\nnames=A,B,C,D,E', 'but Colors is for 2 to 4 players'],
  ['decks=1\nnames=Ann Bob', 'with commas between their names'],
  ['decks=1\nnames=Ann,Bob,ann', "start.txt:2: the name 'ann' is repeated"],
  ['decks=1\nnames=A,\x1b[2J', "the name '\\u{1b}[2J' has a control character"],
  [`decks=1\nnames=A,${'b'.repeat(65)}`, 'has more than 64 characters'],
  [
    'decks=1\nplayers=2\ndecks=2',
    "start.txt:3: the number of decks is given twice, as '1' and '2'",
  ],
  ['deks=1\nplayers=2', "start.txt:1: 'deks' is none of decks,"],
  ['decks,jokers\n1,2', "start.txt:1: 'jokers' is none of decks,"],
  ['Name: Jane\ndecks=2\nplayers=Ann,Bob', 'start.txt:3: the players are named here and on line 1'],
  ['decks,name,strategy\n2,Ann,\n,Bob,random', "start.txt:2: 'Ann' has no strategy"],
  ['decks,count\n2,3\nAnn,Bob,Cy', 'start.txt:3: the number of decks must be'],
  ['players=2', 'it does not give the number of decks'],
  ['decks=2', 'it gives neither the number of players nor their names'],
  ['decks,players', 'start.txt:1: no row of values follows this header'],
  ['decks,names\n1,"Ann', 'start.txt:2: a quote in'],
  ['decks=1\nplayers=2\nstrategy=sly', "start.txt:3: colors has no strategy 'sly'"],
  ['decks=1\nplayers=2\nstrategy=best,best,best', 'there are 3 strategies for 2 players'],
])('refuses %j', (text, message) => expect(() => read(text)).toThrow(message));

it('gives a plan or an InputError, whatever the text', () => {
  const pieces = [
    'decks',
    'players',
    'names',
    'seed',
    'strategy',
    'best',
    '2',
    'A',
    ...',;=:"\\ \n\n',
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { size: 'medium' }), (text) => {
      let outcome;
      try {
        outcome = read(text.join('')).names.length >= 2;
      } catch (error) {
        outcome = error.name === 'InputError';
      }
      expect(outcome).toBe(true);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

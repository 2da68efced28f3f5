import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { readGuesses } from './guesses';

function read(text, options = {}) {
  const warnings = [];
  const guesses = readGuesses('g.csv', text, options, (message) => warnings.push(message));
  return { ...guesses, warnings };
}

const ROUNDS = [
  [22, 40],
  [5, null],
];
const CLASS = { names: ['Ann', 'Bob'], rounds: ROUNDS };
const ADVICE = /use --name-column and --pick-columns/;

describe.each([
  'name,round1,round2\nAnn,22,5\nBob,40,',
  'Ann,22,5\nBob,40',
  'name,1,2\nAnn,22,5\nBob,40,',
  'NAME;Guess 1;Guess 2;;\nAnn;22,0;5,00;;\n;;;;\nBob;40;;;',
  '"name"\t"r1"\t"r2"\n"Ann"\t22.0\t5\nBob\t"40"\t',
  ' name , "First guess" , Second guess\n "Ann" , 22 , 5\nBob, 40, ',
  ',name,round1,round2\n0,Ann,22,5.0\n1,Bob,40,',
  'round2,name,round1\n5,Ann,2.200e+01\n,Bob,40',
  'Name,Your guess,Your guess 2\nAnn,22,5\nBob,40,',
  'Name,Your second guess,Your 1st guess\nAnn,5,22\nBob,,40',
  'Name,Round 10: pick a number (0-100),Round 9: pick a number (0-100)\nAnn,5,22\nBob,,40',
  'name,round,guess\nAnn,2,5\nAnn,1,22\nBob,1,40',
  'Pick,Student,Period\n22,Ann,Round 1\n40,Bob,Round 1\n5,ann,Round 2\n,Bob,Round 2',
  'Wer,Spiel 1,Spiel 2\nAnn,22,5\nBob,40,',
  'Student number,Name,Pick 1,Pick 2\n17,Ann,22,5\n4,Bob,40,',
  '20240017,Ann,22,5\n20240004,Bob,40,',
  'Timestamp,Email Address,Score,What is your name?,"Guess 1, 0 to 100","Guess 2,\n0 to 100",Why did you pick it?\n' +
    '1/9/2025 10:00:01,a@x.org,0,Ann,22,5,average\n1/9/2025 10:00:07,b@x.org,1,Bob,40,,50',
  'ID,Start time,Completion time,Email,Name,Your name,Round 1,Points - Round 1,Round 2\n' +
    '1,1/9/25 10:00,1/9/25 10:01,anonymous,,Ann,22,0,5\n2,1/9/25 10:00,1/9/25 10:02,anonymous,,Bob,40,0,',
  'Name,R1,R2\nAnn,22,5\nBob,40,\nTotal,62,5\nAverage,31,5\nMax,40,5',
  'name,round1,round2\nAnn,22,5\nBob,40,\nMean:,31.5,5',
])('%j', (text) => {
  it('is read', () => expect(read(text)).toMatchObject(CLASS));
  it('is read under a title, with empty rows and CRLF', () => {
    expect(read(`Economics 101\n\n${text}\n\n`.replaceAll('\n', '\r\n'))).toMatchObject(CLASS);
  });
});

it.each([
  'sep=|\nname|r1|r2\nAnn|22|5\nBob|40|',
  'Week,3\nDate,2025-01-09\nname,r1,r2\nAnn,22,5\nBob,40,',
  '```csv\nAnn,22,5\nBob,40,\n```',
  'Round 1\nAnn,22,5\nBob,40,',
])('passes over the top of %j', (text) => expect(read(text)).toMatchObject(CLASS));

it.each(['22\n40', 'guess\n22\n40', ',guess\n0,22\n1,40', 'ID,Your number\n1,22\n2,40'])(
  'gives default names for %j',
  (text) => {
    expect(read(text)).toMatchObject({ names: ['player1', 'player2'], rounds: [[22, 40]] });
  },
);

it.each([
  ['Email,Guess\na@x.org,1\n,2', ['a@x.org', 'player2']],
  ['Last name,First name,Guess\nLee,Ann,1', ['Ann Lee']],
  ['Ann,\nMax,7', ['Ann', 'Max']],
  ['name,guess\n,1\nplayer1,2', ['player1 (2)', 'player1']],
  ['name,guess\n"Ann\nLee\u0007",1\nBob "B" Ray,2', ['Ann Lee', 'Bob "B" Ray']],
  [`${'a'.repeat(70)},1\n${'a'.repeat(71)},2`, ['a'.repeat(64), `${'a'.repeat(60)} (2)`]],
])('names the players of %j', (text, names) => expect(read(text).names).toEqual(names));

it('numbers a repeated name, and warns', () => {
  expect(read('Ann,1\nann,2\nAnn (2),3')).toMatchObject({
    names: ['Ann', 'ann (3)', 'Ann (2)'],
    warnings: [expect.anything(), "g.csv:2: the name 'ann' is repeated, and becomes 'ann (3)'"],
  });
});

it('warns that a footer is read as a player', () => {
  expect(read('Ann,22\nThe end').warnings).toEqual([
    'g.csv: picks are read from column B; names from column A',
    "g.csv:2: 'The end' is read as a player with no picks",
  ]);
});

it('says which columns it reads, and which rows and numbers it leaves out', () => {
  expect(read('Time,Email,Name,Age,Guess\n9:00,a@x,Ann,19,22\n,,Total,,22').warnings).toEqual([
    "g.csv:3: 'Total' is read as a summary, not a player",
    "g.csv: picks are read from column E ('Guess'); names from column C ('Name'); the numbers in column D ('Age') are left out",
  ]);
});

it.each([
  ['Ann,abc\nBob,22', "there are numbers in column B ('abc')"],
  ['Name,Shoe size\nAnn,38', "there are numbers in column B ('Shoe size')"],
  ['Name,Winning guess\nAnn,38', "there are numbers in column B ('Winning guess')"],
  [
    'Name,Guess,Final guess\nAnn,1,2',
    "column B ('Guess'), column C ('Final guess') could be picks",
  ],
  ['Name,Guess,Guess\nAnn,1,2', 'could be picks'],
  ['Name,Guess (0-100),Guess (1-5)\nAnn,1,2', 'could be picks'],
  ['Name,Tipp 1,Tipp 2,Zeit 1,Zeit 2\nAnn,1,2,3,4', 'could be picks'],
  ['name,round,guess\nAnn,1,22\nBob,2,9', "column B ('round') needs repeated names"],
  ['name,guess\nAnn,22,5', 'column C has numbers but no heading'],
  ['guess\n22,0\n40,0', 'column B has numbers but no heading'],
  ['22,5\n40,25', 'no header to say what the numbers in column A, column B are'],
  [',0\n0,22\n1,40', 'no header'],
  ['17,Ann,22\n4,Bob,40', 'no header'],
  ['Ann,1,x\nBob,2,y\nCy,7,3', 'no header'],
  ['Ann\nBob', 'it has no picks'],
])('asks which columns to read in %j', (text, cause) => {
  expect(() => read(text)).toThrow(cause);
  expect(() => read(text)).toThrow(ADVICE);
});

it.each([
  [' \n,,\n', 'g.csv: it is empty'],
  ['name,round1', 'it has no picks'],
  ['name,round1\nAnn,', 'it has no picks'],
  ['name,r1\n"Ann,1\nBob,2', 'g.csv:2: a quotation mark is not closed'],
  ['name,r1\n"Ann,1\n"Bob",2', 'g.csv:2: a quotation mark is not closed'],
  ['name,round1\nAnn,10\nBob,20\nTotal,30', "g.csv:4: 'Total' could be a player or a summary"],
  ['Ann,10\nBob,20\nCy,60\n,30', 'g.csv:4: the last row has no name'],
  ['Round 1,22,40\nRound 2,5,9', 'its rows are rounds'],
  ['name,guess\nAnn,abc\nBob,22', "g.csv:2: column B ('guess'): 'abc' is not"],
  ['name,round,guess\nAnn,1,5\nAnn,2,6\nAnn,2,7', "g.csv:4: 'Ann' has a second row for round 2"],
  ['name,round,guess\nAnn,1,5\nAnn,2,6\nBob,,7', 'g.csv:4: each row needs a name, and the number'],
  ['name,round,guess\nAnn,1,5\nAnn,#DIV/0!,6', 'g.csv:3: each row needs a name, and the number'],
  ['guess\n1.000', "'1.000' could be in thousands"],
  ['guess\n22.22222222222222222222', 'has over 15 digits'],
  ['Ann,abc,5\nBob,22,9', "g.csv:1: column B: 'abc' is not"],
  ['name,r1,r2\nAnn,1,x\nBob,2,y', "g.csv:3: column C ('r2'): 'y' is not"],
])('refuses %j', (text, cause) => expect(() => read(text)).toThrow(cause));

describe('a file with one round', () => {
  const ONE = { names: ['Ann', 'Bob'], rounds: [[22, 40]] };
  const STACKED =
    'Began,Done,Q1,Q2\nStart,Finished,Your name,Pick a number\n{a},{b},{c},{d}\n9:00,1,Ann,22\n9:01,1,Bob,40';

  it.each([
    ['Name,Guess,How confident is your guess? (1-10)\nAnn,22,9\nBob,40,3', {}],
    ['Name,Best guess,Guess\nAnn,22,22\nBob,22,40', {}],
    ['name,attempt,77: What is your guess?,2.0,score\nAnn,1,22,2.0,2\nBob,1,40,2.0,2', {}],
    ['name,round,guess\nAnn,3,22\nBob,3,40', {}],
    ['Time,Name,Guess\n,,(points)\n9:00,Ann,22\n9:01,Bob,40', {}],
    [STACKED, {}],
    [STACKED, { nameColumn: 'C', pickColumns: 'D' }],
    [STACKED, { nameColumn: 'Q1', pickColumns: 'Q2' }],
    [
      'Bericht\nThema,Dauer\nMathe,45\nNr,Wer,Frage\n1,Ann,Zahl?,22\n2,Bob,Zahl?,40',
      { nameColumn: 'B', pickColumns: 'D' },
    ],
  ])('is read from %j with %j', (text, options) => expect(read(text, options)).toMatchObject(ONE));

  it('names each further header', () => {
    expect(read(STACKED).warnings).toContain(
      "g.csv:3: '{a}, {b}, {c}, {d}' is read as a header, not as a player",
    );
  });
});

it('reads decimals after a point or a comma', () => {
  expect(read('name;guess\nA;22.25\nB;33,333\nC;.5\nD;33.333333333333336').rounds).toEqual([
    [22.25, 33.333, 0.5, 100 / 3],
  ]);
});

it('reads the same rounds from columns in any order as from rows in any order', () => {
  const shuffled = (items) => fc.shuffledSubarray(items, { minLength: items.length });
  const picks = fc.array(fc.nat(100), { minLength: 3, maxLength: 3 });
  fc.assert(
    fc.property(picks, picks, shuffled([0, 1, 2]), (ann, bob, order) => {
      const headings = order.map((at) => `${['First', 'Second', '3rd'][at]} guess`);
      const wide = [
        ['Name', ...headings],
        ['Ann', ...order.map((at) => ann[at])],
        ['Bob', ...order.map((at) => bob[at])],
      ];
      const long = order.flatMap((at) => [
        ['Ann', at + 9, ann[at]],
        ['Bob', at + 9, bob[at]],
      ]);
      for (const rows of [wide, [['Name', 'Round', 'Guess'], ...long]])
        expect(read(stringify(rows)).rounds).toEqual(ann.map((pick, at) => [pick, bob[at]]));
    }),
    { seed: 1 },
  );
});

describe('bad picks', () => {
  const text = 'name,guess\r\n"A\r\nB",101\r\n\r\nC,100.5\r\nD,-1\r\nE,ten\r\nF,7';
  const faults = [
    [2, '101'],
    [5, '100.5'],
    [6, '-1'],
    [7, 'ten'],
  ].map(
    ([line, cell]) => `g.csv:${line}: column B ('guess'): '${cell}' is not a number from 0 to 100`,
  );

  it('are all named in one error', () => expect(() => read(text)).toThrow(faults.join('\n')));
  it('are counted after the first hundred', () => {
    expect(() => read(`guess\n${'x\n'.repeat(130)}`)).toThrow(/:101: .*\n.*and 30 more cells/);
  });
  it('are late with skipInvalid', () => {
    expect(read(text, { skipInvalid: true })).toMatchObject({
      rounds: [[null, null, null, null, 7]],
      warnings: [expect.anything(), ...faults.map((fault) => `${fault}; counted as late`)],
    });
  });
});

describe('the column options', () => {
  const text = 'Platz,Wer,Tipp,"Und, noch-mal"\n7,Ann,22,5\n9,Bob,40,';

  it.each(['3-4', 'c, D', 'TIPP,4', 'tipp-d'])('take %j', (pickColumns) => {
    expect(read(text, { nameColumn: 'wer', pickColumns })).toMatchObject(CLASS);
  });
  it('take a heading with a comma', () => {
    expect(read(text, { pickColumns: 'und, noch-mal' }).rounds).toEqual([[5, null]]);
  });
  it('make the row above the first pick a header, and say so', () => {
    expect(read('Wer,Tipp\nAnn,22', { pickColumns: '2' })).toMatchObject({
      rounds: [[22]],
      warnings: ["g.csv: picks are read from column B ('Tipp'); names from column A ('Wer')"],
    });
  });
  it.each([
    ['5', "there is no column '5'; it has column A ('Platz'), column B"],
    ['4-3', 'runs backwards'],
    ['2-3', "column B ('Wer') is asked for twice"],
  ])('refuse %j', (pickColumns, cause) => {
    expect(() => read(text, { nameColumn: 'Wer', pickColumns })).toThrow(cause);
  });
});

it.each([
  [10_001, 1, '10,001 players; the limit is 10,000'],
  [1, 1_001, '1,001 rounds; the limit is 1,000'],
  [201, 1_000, '201,000 picks; the limit is 200,000'],
  [1, 2_000, 'at most 1,100 columns'],
  [60_000, 1, 'at most 50,000 lines'],
])('refuses %i players in %i rounds', (players, rounds, cause) => {
  expect(() => read(`Ann${',7'.repeat(rounds)}\n`.repeat(players))).toThrow(cause);
});

it('reads picks.csv back', () => {
  const awkward = ['007', '1', 'a@x.org', '2025-01-09', 'Total', 'name', 'round1', 'anonymous'];
  const name = fc.oneof(
    fc.constantFrom(...awkward, '=1+1', '-3', '\uff20x', 'sep=;', '1;2', '"', 'Lee, Ann'),
    fc.string({ minLength: 1 }).filter((text) => text === text.trim() && !/^'[-=+@]/.test(text)),
  );
  const picks = fc.array(fc.option(fc.nat(100), { freq: 2 }), { minLength: 3, maxLength: 3 });
  const players = fc.uniqueArray(fc.tuple(name, picks), {
    selector: ([text]) => text.toLowerCase(),
  });
  fc.assert(
    fc.property(players, fc.integer({ min: 1, max: 3 }), (rows, count) => {
      const rounds = Array.from({ length: count }, (_, round) => rows.map((row) => row[1][round]));
      fc.pre(rounds.flat().some((pick) => pick !== null));
      const names = rows.map(([text]) => text);
      const header = ['name', ...rounds.map((_, round) => `round${round + 1}`)];
      const body = rows.map(([text, row]) => [text, ...row.slice(0, count)]);
      const text = stringify([header, ...body], { escape_formulas: true });
      expect(read(text)).toMatchObject({ names, rounds });
    }),
    { seed: 1, numRuns: 1000 },
  );
});

it('gives any text a sound result or an InputError', () => {
  const piece = fc.oneof(
    fc.constantFrom(...',,;\t\n\n\r" ', 'name', 'round1', 'Total', 'sep=', '1', '22', 'a@x'),
    fc.constantFrom(',7\n', '\nAnn,'),
    fc.string({ unit: 'binary', maxLength: 2 }),
  );
  const options = fc.constantFrom({}, { skipInvalid: true }, { nameColumn: 'a', pickColumns: '2' });
  fc.assert(
    fc.property(fc.array(piece, { size: 'medium' }), options, (pieces, given) => {
      let guesses;
      try {
        guesses = read(pieces.join(''), given);
      } catch (error) {
        return void expect(error.name).toBe('InputError');
      }
      const { names, rounds } = guesses;
      expect(new Set(names).size).toBe(rounds[0].length);
      for (const name of names) expect(name).toMatch(/^\P{Cc}{1,64}$/u);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

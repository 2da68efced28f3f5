import { cairn, PLAY_PEBBLES, scratchFolder } from '@cairn/launcher/testing';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describeSite, sees } from './site.fixture';

const STRAYS = {
  'settings.json': '{"java.home": null}',
  'Main.class': Buffer.from('cafebabe', 'hex'),
  'report.pdf': Buffer.from('%PDF-1.7\n\xe2\xe3', 'latin1'),
  'notes.txt': Buffer.from('\ufeffnotes', 'utf16le'),
};

describeSite('Check', (site) => {
  let record, outputs;

  beforeAll(async () => {
    const out = scratchFolder();
    await cairn([...PLAY_PEBBLES, '--players', '2', '--local', '--seed', 'check', '--out', out]);
    const read = (name) => ({ [name]: readFileSync(join(out, name), 'utf8') });
    record = read('match.jsonl');
    outputs = { ...read('player1_output.txt'), ...read('player2_output.txt') };
  });

  const changed = (text, line, change) =>
    text
      .split('\n')
      .map((each, at) => (at + 1 === line ? change(each) : each))
      .join('\n');
  const below = (folder, files) =>
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

  /** Drops files or folders from the disk, as the desktop does. */
  async function drop(page, files) {
    const { x, y } = await page.locator('.drop').boundingBox();
    const devTools = await page.context().newCDPSession(page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await devTools.send('Input.dispatchDragEvent', { type, x: x + 9, y: y + 9, data });
  }

  async function verdictOf(page) {
    await page.locator('.notice, .breach').first().waitFor();
    if (await page.locator('.breach').count()) return 'fail';
    if (await page.getByText('This could not be judged').count()) return 'unreadable';
    return (await page.getByText('Verified in this browser').count()) ? 'pass' : 'none';
  }

  const inUtf16 = () => ({
    'player2_output.txt': Buffer.from(`\ufeff${outputs['player2_output.txt']}`, 'utf16le'),
  });
  const cheating = () => ({
    ...outputs,
    'player1_output.txt': changed(outputs['player1_output.txt'], 22, (line) => `${line}, 7`),
  });

  it.each([
    ['output files', 'pass', () => outputs],
    ['a record', 'pass', () => ({ ...record, ...outputs })],
    ['an output file in UTF-16', 'unreadable', () => ({ ...outputs, ...inUtf16() })],
    ['a record beside an output file in UTF-16', 'unreadable', () => ({ ...record, ...inUtf16() })],
    ['a breach in a subfolder', 'fail', () => ({ ...outputs, ...below('run/2', cheating()) })],
    ['a breach in a hidden folder', 'pass', () => ({ ...outputs, ...below('.old', cheating()) })],
  ])(
    "gives the command's verdict on a folder with stray files and %s",
    async (_, verdict, files) => {
      const folder = scratchFolder({ ...STRAYS, ...files() });
      const [page, { stdout }] = await Promise.all([
        site.open('/check'),
        cairn(['verify', basename(folder), '--json'], { cwd: dirname(folder) }),
      ]);
      const command = JSON.parse(stdout);
      const findings = [
        ...command.unreadable,
        ...command.breaches
          .slice(0, 1)
          .map(({ file, line, message }) => `${file}, line ${line}: ${message}`),
      ];
      for (const give of [
        () => drop(page, [folder]),
        () => page.reload().then(() => page.getByLabel('Choose a folder').setInputFiles(folder)),
      ]) {
        await give();
        expect([await verdictOf(page), command.verdict]).toEqual([verdict, verdict]);
        for (const finding of findings) await sees(page, finding);
      }
    },
  );

  it('ignores stray files that are dropped one by one, and says when there is nothing to check', async () => {
    const folder = scratchFolder({ ...STRAYS, ...outputs });
    const page = await site.open('/check');
    await site.visitors.inspect(page, 'check-empty');
    await drop(
      page,
      readdirSync(folder).map((name) => join(folder, name)),
    );
    await sees(page, 'No breach in 2 output files');
    await drop(page, [scratchFolder({ ...STRAYS, 'work.zip': '' })]);
    await sees(page, /There is no match.jsonl or playerN_output.txt .*; unpack work.zip first/);
  });

  it('catches a tampered record or output file, and shows the line', async () => {
    const text = changed(record['match.jsonl'], 6, (line) => line.replace(/\d+\]/, '999]'));
    const folder = scratchFolder({ ...record, ...outputs, 'match (1).jsonl': text });
    const page = await site.open('/check');
    const choose = (...names) =>
      page.getByLabel('Choose files').setInputFiles(names.map((name) => join(folder, name)));
    await choose('match.jsonl', 'player1_output.txt');
    await sees(page, /Verified in this browser.*1 file beside it agrees/);

    await choose('match (1).jsonl');
    await sees(page, 'The first breach: WRONG_CHANCE');
    expect(await page.locator('mark').innerText()).toBe(text.split('\n')[5]);
    await site.visitors.inspect(page, 'check-breach');

    writeFileSync(join(folder, 'player1_output.txt'), cheating()['player1_output.txt']);
    await choose('player1_output.txt');
    await sees(page, 'player1_output.txt, line 22');
  });
});

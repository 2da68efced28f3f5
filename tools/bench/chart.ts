import type { Figure } from './measure';

const GROUPS = {
  '50 matches': ['remoteFifty', 'boardgameioFifty', 'colyseusFifty'],
  '1 match': ['remoteOne', 'boardgameioOne', 'colyseusOne'],
  'Connect Four, 50 matches': ['remoteConnectFour', 'boardgameioConnectFour'],
};
const [WIDTH, LEFT, LONGEST, ROW] = [720, 120, 520, 26];

/** Draws the throughput of remote seats on Cairn and its peers as an SVG bar chart. */
export function chartOf(figures: Figure[]): string {
  const find = (key: string): Figure => figures.find((figure) => figure.key === key)!;
  const most = Math.max(
    ...Object.values(GROUPS)
      .flat()
      .map((key) => find(key).value),
  );
  const parts: string[] = [];
  let y = 4;
  for (const [group, keys] of Object.entries(GROUPS)) {
    parts.push(`<text x="12" y="${(y += ROW)}" font-weight="bold">${group}: turns a second</text>`);
    for (const { what, value } of keys.map(find)) {
      const length = Math.round((LONGEST * value) / most);
      parts.push(
        `<text x="${LEFT - 8}" y="${(y += ROW)}" text-anchor="end">${what.split(',')[0]}</text>`,
        `<rect x="${LEFT}" y="${y - 14}" width="${length}" height="18" fill="${what.startsWith('Cairn') ? '#1f6f5c' : '#8c959f'}"/>`,
        `<text x="${LEFT + length + 6}" y="${y}">${value.toLocaleString('en', { maximumSignificantDigits: 3 })}</text>`,
      );
    }
    y += 10;
  }
  const frame = `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${y + 10}" font-family="sans-serif" font-size="14">`;
  return [frame, '<rect width="100%" height="100%" fill="white"/>', ...parts, '</svg>\n'].join(
    '\n',
  );
}

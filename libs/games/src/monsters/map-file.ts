import { counted, grouped, InputError, quote } from '@cairn/engine';
import { lineCounter } from '../line-numbers';
import {
  DIRECTIONS,
  MAX_CITIES,
  MAX_CITY_NAME_LENGTH,
  NONE,
  roadsOf,
  type Direction,
  type WorldMap,
} from './map';

export const MAX_MAP_BYTES = 64 * 1024 * 1024;
const MAX_LINE_LENGTH = 10_000;
/** A file with more bad lines than this is not a map, so reading stops. */
const MAX_NAMED_FAULTS = 1000;

/** Matches the next line that holds more than separators and a comment. One search skips any number of empty lines. */
const FILLED_LINE =
  /(?<![^\r\n])(?![,;" \t\v\f\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff]*(?:[#\r\n]|$))[^\r\n]+/g;

const DIRECTION = `(?:${DIRECTIONS.join('|')})`;
/** A comment starts at a word that begins with `#`, unless a digit follows, as in `Pier #9`. */
const COMMENT = /^[\s,;]*#.*|\s#(?!\d).*/s;
/** A road's direction, with whatever separates it from the name before, and spaces before its `=`. */
const ROAD = new RegExp(`[\\s,;](${DIRECTION})\\s*=`, 'gi');

const ROAD_IN_NAME = new RegExp(` ${DIRECTION}[:> -]`, 'i');
const UNTIDY = /["#,;]|\s=/;

interface City {
  name: string;
  line: number;
  /** The destinations' names, in the order of `DIRECTIONS`. */
  roads: (string | undefined)[];
}

/** Reads a map. Throws an `InputError` that lists every bad line. `source` names the text in messages. */
export function readMap(source: string, text: string, warn: (message: string) => void): WorldMap {
  const cities = new Map<string, City>();
  const faults: string[] = [];
  const lineAt = lineCounter(text);
  for (const { 0: content, index } of text.matchAll(FILLED_LINE)) {
    const line = lineAt(index);
    const complain = (cause: string): unknown => faults.push(`${source}:${line}: ${cause}`);
    const city = readLine(content, line, complain);
    const earlier = city && cities.get(city.name);
    if (earlier) complain(`${quote(earlier.name)} is already defined on line ${earlier.line}`);
    else if (city) cities.set(city.name, city);
    if (cities.size > MAX_CITIES) throw tooMany(source);
    if (faults.length < MAX_NAMED_FAULTS) continue;
    complain('the rest was not read');
    break;
  }
  if (faults.length > 0) throw new InputError(faults.join('\n'));
  if (cities.size === 0) throw new InputError(`${source}: the map is empty`);

  const map = numberCities([...cities.values()]);
  if (map.names.length > MAX_CITIES) throw tooMany(source);
  const oddities = [...describeLostRoad([...cities.values()]), ...describeOddities(map)];
  if (oddities.length > 0) warn(`${source}: ${oddities.join('; ')}`);
  return map;
}

function tooMany(source: string): InputError {
  return new InputError(`${source}: a map may have at most ${grouped(MAX_CITIES)} cities`);
}

function readLine(text: string, line: number, complain: (cause: string) => void): City | undefined {
  if (text.length > MAX_LINE_LENGTH)
    return void complain(`the line has over ${grouped(MAX_LINE_LENGTH)} characters`);
  const parts = partsOf(UNTIDY.test(text) ? tidied(text) : text);
  const name = trimmed(parts.shift()!);
  if (name === '' && parts.length === 0) return undefined;
  if (name === '')
    return void complain(`there is no city, or no space after it, before ${quote(parts[0]!)}`);
  checkName(name, complain);

  const roads: City['roads'] = [];
  for (const part of parts) {
    const word = part.slice(0, part.indexOf('='));
    const to = trimmed(part.slice(word.length + 1));
    const way = DIRECTIONS.indexOf(word.toLowerCase() as Direction);
    if (way < 0) complain(`${quote(word)} is not north, south, east or west`);
    else if (roads[way] !== undefined) complain(`${DIRECTIONS[way]} is given twice`);
    else if (to === '') complain(`the road ${DIRECTIONS[way]} has no destination`);
    else if (to === name) complain(`${quote(name)} has a road to itself`);
    else checkName(to, complain);
    if (way >= 0) roads[way] = to;
  }
  return { name, line, roads };
}

/** Removes the quotes that a spreadsheet adds. */
function tidied(text: string): string {
  return ` ${text.replaceAll('"', '').replace(COMMENT, '')}`.replace(ROAD, ' $1=');
}

/** Splits a line into the city and its roads. Each part runs up to the next word that contains `=`. */
function partsOf(text: string): string[] {
  const parts = [''];
  text
    .split(/\s+/)
    .forEach((word) =>
      word.includes('=') ? parts.push(word) : (parts[parts.length - 1] += ` ${word}`),
    );
  return parts;
}

function trimmed(name: string): string {
  return /[,;]/.test(name) ? name.replace(/^[ ,;]+|(?<![ ,;])[ ,;]+$/g, '') : name.trim();
}

/** A city's name must be one that can be written to `world.txt` and read back unchanged, even at the start of a line. */
function checkName(name: string, complain: (cause: string) => void): void {
  if (name.length > MAX_CITY_NAME_LENGTH)
    complain(`${quote(name)} has over ${MAX_CITY_NAME_LENGTH} characters`);
  if (name.includes('='))
    complain(`${quote(name)} cannot be a name, with its '='; is a space missing?`);
  if (name.startsWith('#')) complain(`${quote(name)} cannot be a name, since '#' opens a comment`);
}

/** Numbers the cities in the order of their lines. Cities that appear only as destinations come last. */
function numberCities(cities: City[]): WorldMap {
  const numbers = new Map(cities.map(({ name }, city) => [name, city]));
  const roads: number[] = [];
  for (const city of cities) {
    for (let way = 0; way < DIRECTIONS.length; way++) {
      const to = city.roads[way];
      if (to !== undefined && !numbers.has(to)) numbers.set(to, numbers.size);
      roads.push(to === undefined ? NONE : numbers.get(to)!);
    }
  }
  const deadEnds = Array<number>((numbers.size - cities.length) * DIRECTIONS.length).fill(NONE);
  return { names: [...numbers.keys()], roads: roads.concat(deadEnds) };
}

/** Detects a road that lacks its `=`, which would otherwise be read as part of a name. */
function describeLostRoad(cities: City[]): string[] {
  const suspect = ({ name, roads }: City): string | undefined =>
    [name, ...roads].find((text) => text && ROAD_IN_NAME.test(text));
  const city = cities.find(suspect);
  return city
    ? [
        `${quote(suspect(city)!)} on line ${city.line} is read as one name (a road is written as north=Bar)`,
      ]
    : [];
}

/** Warns of things that are legal, but that the map's author probably did not mean. */
function describeOddities(map: WorldMap): string[] {
  const [oneWay, askew]: [number[], number[]] = [[], []];
  map.roads.forEach((to, road) => {
    if (to === NONE) return;
    const from = Math.floor(road / DIRECTIONS.length);
    const back = roadsOf(map, to);
    // Opposite directions are neighbours in the list.
    if (back[(road % DIRECTIONS.length) ^ 1] !== from)
      (back.includes(from) ? askew : oneWay).push(road);
  });

  function describe(roads: number[], what: string): string[] {
    const [first] = roads;
    if (first === undefined) return [];
    const [from, to] = [Math.floor(first / DIRECTIONS.length), map.roads[first]!].map((city) =>
      quote(map.names[city]!),
    );
    return [`${counted(roads.length, 'road has', 'roads have')} ${what} (first: ${from} to ${to})`];
  }
  const mayBeTitle =
    map.names.length > 1 && !map.roads.includes(0) && roadsOf(map, 0).every((to) => to === NONE);
  return [
    ...describe(oneWay, 'no way back'),
    ...describe(askew, 'a way back that is not the opposite direction'),
    ...(mayBeTitle
      ? [
          `${quote(map.names[0]!)} is read as a city with no roads (if it is a title, put # before it)`,
        ]
      : []),
  ];
}

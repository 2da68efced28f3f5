import { grouped, InputError } from '@cairn/engine';
import { MAX_CITIES, NONE, writeMap } from './map';

const OPENINGS =
  'Ash Bram Cold Dun Elm Fen Gold Haw Ivy Kirk Long Marl Nor Oak Pen Red Stan Thorn Wey Yar'.split(
    ' ',
  );
const ENDINGS =
  'bridge by combe dale field ford gate ham holt ley mere stead ton well wick worth'.split(' ');

/** The text of a map whose cities lie in a grid, each with two-way roads to its neighbours. */
export function gridMap(width: number, height: number): string {
  if (
    ![width, height].every((side) => Number.isInteger(side) && side >= 1) ||
    width * height > MAX_CITIES
  ) {
    throw new InputError(
      `a grid has a whole width and height from 1 up, and at most ${grouped(MAX_CITIES)} cities`,
    );
  }
  const cities = Array.from({ length: width * height }, (_, city) => city);
  const roads = cities.flatMap((city) => [
    city >= width ? city - width : NONE,
    city < cities.length - width ? city + width : NONE,
    city % width < width - 1 ? city + 1 : NONE,
    city % width > 0 ? city - 1 : NONE,
  ]);
  return writeMap({ names: cities.map(nameOf), roads });
}

function nameOf(city: number): string {
  const [opening, lap] = [city % OPENINGS.length, Math.floor(city / OPENINGS.length)];
  const repeat = Math.floor(lap / ENDINGS.length);
  return `${OPENINGS[opening]}${ENDINGS[(opening + lap) % ENDINGS.length]}${repeat > 0 ? `-${repeat + 1}` : ''}`;
}

import { gridMap } from '@cairn/games';
import { say } from './io/terminal';

/** `cairn grid WIDTH HEIGHT`. */
export function grid(width: string, height: string): Promise<void> {
  return say(gridMap(Number(width), Number(height)).trimEnd());
}

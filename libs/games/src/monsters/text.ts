import { counted, grouped, noWinner, sum, type PartOf } from '@cairn/engine';
import { NONE, writeMap } from './map';
import { stands, type Event, type Monsters, type State } from './rules';

const WORLD_FILE = 'world.txt';

export interface Counts {
  /** How many cities were destroyed. */
  destroyed: number;
  /** Monsters that landed and are alive. */
  survivors: number;
  neverLanded: number;
  /** How many roads the monsters travelled in all. */
  moves: number;
}

export function countsOf({ map, standing, monsters: [, ...monsters] }: State): Counts {
  return {
    destroyed: map.names.length - standing.length,
    survivors: monsters.filter(({ city, dead }) => city !== NONE && !dead).length,
    neverLanded: monsters.filter(({ city }) => city === NONE).length,
    moves: sum(monsters.map(({ moves }) => moves)),
  };
}

/** What is left of the map, in the input format. */
export function worldOf(state: State): string {
  return writeMap(state.map, (city) => stands(state, city));
}

function tell(event: Event): string | undefined {
  switch (event.type) {
    case 'land':
      return `monster ${event.monster} lands in ${event.name}`;
    case 'travel':
      return `monster ${event.monster} travels to ${event.name}`;
    case 'fight':
      return `${event.name} has been destroyed by monster ${event.monsters[0]} and monster ${event.monsters[1]}!`;
    case 'tired':
    case 'trapped':
      return `monster ${event.monster} is ${event.type}`;
    case 'nowhere to land':
      return `monster ${event.monster} has nowhere to land`;
    case 'stay':
      return undefined;
  }
}

export const files: PartOf<Monsters, 'files'> = {
  names: () => [WORLD_FILE],
  writeEnd: ({ state }, append) => append(WORLD_FILE, worldOf(state)),
};

/** The command prints each fight as it happens, and one line at the end. */
export const text: PartOf<Monsters, 'text'> = {
  exactOutput: true,
  tell,
  isNews: ({ type }) => type === 'fight',

  summary({ state, end }) {
    const { destroyed, survivors, neverLanded, moves } = countsOf(state);
    const line =
      `${grouped(destroyed)} of ${counted(state.map.names.length, 'city', 'cities')} destroyed in ${counted(moves, 'move')}; ` +
      `${counted(survivors, 'monster')} survived${neverLanded > 0 ? `, and ${grouped(neverLanded)} never landed` : ''}`;
    return end.status === 'ended' ? line : `${line}; ${noWinner(end)}`;
  },

  json: ({ state }) => countsOf(state),
};

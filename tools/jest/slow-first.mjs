import Sequencer from '@jest/test-sequencer';

const SLOWEST_FOLDERS = ['/tools/chaos/', '/tools/', '/apps/cli/'];

/**
 * Starts the slow test files first, so that no worker is left running one alone at the end.
 * On a fresh clone Jest would order the files by size, and the slowest files are among the shortest.
 */
export default class SlowFirst extends Sequencer {
  /**
   * @override
   * @param {Parameters<Sequencer['sort']>[0]} tests
   */
  async sort(tests) {
    /** @param {{ path: string }} test */
    const rank = ({ path }) => [...SLOWEST_FOLDERS, ''].findIndex((name) => path.includes(name));
    return (await super.sort(tests)).sort((one, other) => rank(one) - rank(other));
  }
}

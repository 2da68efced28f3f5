import whole from './jest.config.mjs';

/** The unit tier: the tests of the libraries that do no I/O. It needs no Redis, build or browser. */
export default {
  ...whole,
  roots: ['libs/engine', 'libs/games', 'libs/protocol', 'libs/terminal'],
  globalSetup: undefined,
};

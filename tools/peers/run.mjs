// Measures one game on one peer, and prints the figures as a line of JSON.
const USAGE = `Usage: node run.mjs boardgameio|colyseus|boardgameio-connect-four MATCHES WARM_UP_MS MEASURE_MS
       node run.mjs reducer 1 WARM_UP_MS MEASURE_MS`;

const SEAT_MODULES = {
  boardgameio: './boardgameio/seats.mjs',
  colyseus: './colyseus/seats.mjs',
  'boardgameio-connect-four': './boardgameio/connect-four.mjs',
};

/**
 * @param {string[]} args
 * @returns {Promise<import('./load.mjs').Figures>}
 */
async function run([peer, ...rest]) {
  if (rest.length !== 3 || !rest.every((text) => /^\d+$/.test(text))) throw new Error(USAGE);
  const [matches, warmUpMs, measureMs] = rest.map(Number);
  if (matches === 0 || measureMs === 0) throw new Error('MATCHES and MEASURE_MS must be above 0.');

  // boardgame.io decides on its costly development checks as it loads, hence the late imports.
  process.env.NODE_ENV = 'production';

  if (peer === 'reducer' && matches === 1) {
    const { measureReducer } = await import('./boardgameio/reducer.mjs');
    return measureReducer(warmUpMs, measureMs);
  }
  if (!Object.hasOwn(SEAT_MODULES, peer)) throw new Error(USAGE);

  const { measureLoad } = await import('./load.mjs');
  const { withServer } = await import('./child.mjs');
  const seatModule = new URL(SEAT_MODULES[peer], import.meta.url);
  const { openMatch } = await import(seatModule);
  return withServer(new URL('./server.mjs', seatModule), async (url) => {
    const seats = [];
    for (let match = 0; match < matches; match++) seats.push(...(await openMatch(url)));
    return measureLoad(seats, warmUpMs, measureMs);
  });
}

// The peers' clients hold sockets and timers open, so the exit is explicit.
run(process.argv.slice(2)).then(
  (figures) => process.stdout.write(`${JSON.stringify(figures)}\n`, () => process.exit(0)),
  (error) => process.stderr.write(`${error?.message ?? error}\n`, () => process.exit(1)),
);

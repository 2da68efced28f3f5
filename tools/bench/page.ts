import { defaultRoles } from '@cairn/launcher';
import { GatewayClient } from '@cairn/client';
import { findChromium } from '../browser/find-browser.mjs';
import { Visitors } from '../browser/test-browser';
import { onServices, type Figure } from './measure';
import { largeMap } from './monsters';

const SECONDS = 5;

/** Moves the map at every frame, and counts the frames. */
const DRAG = `new Promise((resolve) => {
  const [canvas, startedAtMs] = [document.querySelector('canvas'), performance.now()];
  let frames = 0;
  requestAnimationFrame(function frame(nowMs) {
    canvas.dispatchEvent(new KeyboardEvent('keydown', { key: frames++ % 2 ? 'ArrowLeft' : 'ArrowRight' }));
    nowMs - startedAtMs < ${SECONDS * 1000} ? requestAnimationFrame(frame) : resolve(frames);
  });
})`;

/** Measures the frame rate of the Monsters map, while its match is played on the same cores. */
export function page(): Promise<Figure[]> {
  const browser = findChromium();
  if (!browser) throw new Error('The benchmark of the page needs Chromium.');
  return onServices(
    async (_redis, services) => {
      const client = new GatewayClient(`http://127.0.0.1:${(await services.at(-1)!.started).port}`);
      const visitors = await Visitors.launch('chromium', browser);
      try {
        const tab = await visitors.open(client.url);
        const request = {
          options: { map: 'map', monsters: 2000, stay: '2000-4000' },
          files: { map: largeMap() },
        };
        await tab.goto(
          `${client.url}/m/${(await client.call('createMatch', { game: 'monsters', open: true, ...request })).matchId}`,
        );
        await tab.getByText('has been destroyed').first().waitFor();
        const value = (await tab.evaluate<number>(DRAG)) / SECONDS;
        return [
          {
            key: 'mapFramesPerSecond',
            what: 'The page: panning a live map of 2,000 monsters',
            value,
            unit: 'frames/s',
          },
        ];
      } finally {
        await visitors.close();
      }
    },
    { roles: [...defaultRoles(2), 'gateway'] },
  );
}

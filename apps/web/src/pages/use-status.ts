import type { Status } from '@cairn/protocol/gateway';
import { useEffect, useState } from 'react';
import { isGatewayUp } from '../address';
import { gateway } from '../gateway';

// These three times add up to less than 3 s, which is how soon an outage is shown.
const READ_EVERY_MS = 600;
const ANSWER_WITHIN_MS = 1200;
const GATEWAY_WITHIN_MS = 600;
const KEPT_SAMPLES = 300;

export type StatusSample = Status & { seconds: number };

interface Readings {
  /** Oldest first. */
  samples: StatusSample[];
  /** What does not answer, if the last sample is out of date. */
  silent?: 'gateway' | 'redis';
}

/** Reads the status again and again, and notices when it stops coming, even if no request fails. */
export function useStatus(): Readings {
  const [readings, setReadings] = useState<Readings>({ samples: [] });

  useEffect(() => {
    let isShown = true;
    const pause = (ms: number): Promise<undefined> =>
      new Promise((resolve) => setTimeout(() => resolve(undefined), ms));

    async function read(): Promise<void> {
      const asked = gateway.call('status', {}).catch(() => undefined);
      let status = await Promise.race([asked, pause(ANSWER_WITHIN_MS)]);
      if (!status) {
        const silent = (await isGatewayUp(GATEWAY_WITHIN_MS)) ? 'redis' : 'gateway';
        setReadings(({ samples }) => ({ samples, silent }));
        // Waiting for this request keeps others from piling up behind it.
        status = await asked;
      }
      if (!status) return;
      const sample = { ...status, seconds: Date.now() / 1000 };
      setReadings(({ samples }) => ({ samples: [...samples, sample].slice(-KEPT_SAMPLES) }));
    }

    void (async () => {
      while (isShown) await read().then(() => pause(READ_EVERY_MS));
    })();
    return () => void (isShown = false);
  }, []);

  return readings;
}

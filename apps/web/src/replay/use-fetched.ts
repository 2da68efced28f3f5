import { GatewayError } from '@cairn/protocol/gateway';
import type { SWRResponse } from 'swr';
import useSWRImmutable from 'swr/immutable';

const RETRY_AFTER_MS = 1000;

/** Loads something that never changes, and tries again while the gateway is unreachable. When the key changes, the last result is kept until the next has come. */
export function useFetched<Data>(
  key: unknown[],
  load: () => Promise<Data>,
): SWRResponse<Data, Error> {
  return useSWRImmutable<Data, Error>(key, load, {
    compare: Object.is,
    revalidateOnMount: true,
    keepPreviousData: true,
    onErrorRetry: (error, _key, _config, retry) =>
      void (
        error instanceof GatewayError &&
        error.isRetryable &&
        setTimeout(() => void retry(), RETRY_AFTER_MS)
      ),
  });
}

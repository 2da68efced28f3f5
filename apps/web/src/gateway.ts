import { GatewayClient } from '@cairn/client/gateway';
import {
  type GatewayError,
  type Operation,
  type OutputOf,
  type RequestOf,
} from '@cairn/protocol/gateway';
import { useEffect, useState } from 'react';
import useSWR, { type SWRResponse } from 'swr';
import { SITE_URL } from './address';

/** The gateway that served this page, by whatever address and scheme the browser used. */
export const gateway = new GatewayClient(SITE_URL);

/** Calls a read operation, and repeats it every `everyMs`. While the gateway is unreachable, the last answer is kept along with the error. */
export function useQuery<Name extends Operation>(
  name: Name,
  request: RequestOf<Name>,
  everyMs = 0,
  secret?: string,
): SWRResponse<OutputOf<Name>, GatewayError> {
  return useSWR<OutputOf<Name>, GatewayError>(
    [name, request, secret],
    () => gateway.as(secret).call(name, request),
    {
      refreshInterval: everyMs,
      dedupingInterval: 0,
      onErrorRetry: (error: GatewayError, _key, _config, retry) =>
        void (error.isRetryable && setTimeout(() => void retry(), 1000)),
    },
  );
}

export interface Action {
  isBusy: boolean;
  error: Error | undefined;
  /** Does something that the user asked for, unless the last such thing is still under way. */
  run(work: () => Promise<unknown>): void;
}

/** An error is shown until the next try, or until the `situation` that it arose in has changed. */
export function useAction(situation?: unknown): Action {
  const [state, setState] = useState<{ isBusy: boolean; error: Error | undefined }>({
    isBusy: false,
    error: undefined,
  });
  useEffect(() => setState((old) => (old.error ? { ...old, error: undefined } : old)), [situation]);
  return {
    ...state,
    run(work) {
      if (state.isBusy) return;
      setState({ isBusy: true, error: undefined });
      work().then(
        () => setState({ isBusy: false, error: undefined }),
        (error: Error) => setState({ isBusy: false, error }),
      );
    },
  };
}

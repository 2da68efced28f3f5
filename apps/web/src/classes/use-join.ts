import type { GatewayError, OutputOf } from '@cairn/protocol/gateway';
import { useEffect, useState } from 'react';
import { gateway } from '../gateway';
import { keep, recall } from '../secrets';

const RETRY_AFTER_FAILURE_MS = 1000;
const RETRY_AFTER_SILENCE_MS = 8000;

interface Joining {
  /** The name under which the student is joining, until the server has answered. */
  pendingName?: string;
  /** Why the last try failed. If it is retryable, another try is under way. */
  error?: GatewayError;
  join(name: string): void;
}

/**
 * Joins a class, and repeats the request until it is answered, even after a reload. Each repeat
 * has the same name and key, so a lost answer never leaves a second student behind.
 */
export function useJoin(code: string, onJoined: (place: OutputOf<'joinClass'>) => void): Joining {
  const [request, setRequest] = useState(() => recall(`joining:${code}`));
  const [error, setError] = useState<GatewayError>();

  useEffect(() => {
    if (!request) return;
    let timer: ReturnType<typeof setTimeout>;
    let isSettled = false;

    function sendAfter(delayMs: number): void {
      clearTimeout(timer);
      timer = setTimeout(() => {
        sendAfter(RETRY_AFTER_SILENCE_MS);
        gateway.call('joinClass', { code, ...request! }).then(accept, refuse);
      }, delayMs);
    }
    function accept(place: OutputOf<'joinClass'>): void {
      if (isSettled) return;
      onJoined(place);
      settle();
    }
    function refuse(error: GatewayError): void {
      if (isSettled) return;
      setError(error);
      if (error.isRetryable) sendAfter(RETRY_AFTER_FAILURE_MS);
      else settle();
    }
    function settle(): void {
      stop();
      keep(`joining:${code}`, undefined);
      setRequest(undefined);
    }
    function stop(): void {
      isSettled = true;
      clearTimeout(timer);
    }

    sendAfter(0);
    return stop;
  }, [code, request, onJoined]);

  function join(name: string): void {
    const next = { name, idempotencyKey: crypto.getRandomValues(new Uint32Array(8)).join('-') };
    keep(`joining:${code}`, next);
    setError(undefined);
    setRequest(next);
  }

  return { pendingName: request?.name, error, join };
}

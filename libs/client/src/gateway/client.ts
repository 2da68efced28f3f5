import { grouped, InputError } from '@cairn/engine';
import {
  GatewayError,
  refusalSchema,
  MAX_UPLOAD_BYTES,
  pathNames,
  routes,
  type Operation,
  type OutputOf,
  type RequestOf,
  type Route,
} from '@cairn/protocol/gateway';
import * as z from 'zod';

/** Longer than a gateway waits for a referee to confirm a move. */
const ANSWER_WITHIN_MS = 40_000;

/** Calls a gateway over HTTP. Every failure is a `GatewayError`; one that never arrived is `UNAVAILABLE`. */
export class GatewayClient {
  /** Without a closing slash. */
  readonly url: string;

  /** `secret` is a ticket, an owner key or the operator's token. */
  constructor(
    url: string,
    readonly secret?: string,
  ) {
    const { protocol, origin, pathname } = z.url().safeParse(url).success
      ? new URL(url)
      : ({} as Partial<URL>);
    if (!/^https?:$/.test(protocol ?? ''))
      throw new InputError("a gateway's URL looks like http://HOST:PORT, or https://HOST");
    this.url = origin + pathname!.replace(/\/$/, '');
  }

  /** The same gateway, as the holder of another secret. */
  as(secret: string | undefined): GatewayClient {
    return new GatewayClient(this.url, secret);
  }

  async call<Name extends Operation>(
    name: Name,
    request: RequestOf<Name>,
  ): Promise<OutputOf<Name>> {
    const route: Route = routes[name];
    const { method } = route;
    const fields: Record<string, unknown> = request;
    const path = route.path.replace(/:(\w+)/g, (_, part: string) =>
      encodeURIComponent(String(fields[part])),
    );
    const rest = Object.entries(fields).filter(
      ([field, value]) => value !== undefined && !pathNames(route).includes(field),
    );
    const body = JSON.stringify(Object.fromEntries(rest));
    // A gateway would hang up in mid-request, and its reason might never be read.
    if (new TextEncoder().encode(body).length > MAX_UPLOAD_BYTES)
      throw new GatewayError(
        'TOO_LARGE',
        `a gateway takes at most ${grouped(MAX_UPLOAD_BYTES)} bytes of files for a match`,
      );
    const response =
      method === 'POST'
        ? await this.fetch(path, { method, body })
        : await this.fetch(
            `${path}?${new URLSearchParams(rest.map(([field, value]): [string, string] => [field, String(value)]))}`,
            { method },
          );
    const answer = route.output.safeParse(await response.json().catch(() => undefined));
    if (!answer.success) throw this.unexpectedResponse(response);
    return answer.data as OutputOf<Name>;
  }

  /** A finished match's `match.jsonl`, or one of its game's files. */
  file(matchId: string, name: string): Promise<Response> {
    return this.fetch(`/api/matches/${matchId}/files/${encodeURIComponent(name)}`, {
      signal: null,
    });
  }

  private async fetch(path: string, init: RequestInit): Promise<Response> {
    const headers = {
      ...(init.body ? { 'content-type': 'application/json' } : {}),
      ...(this.secret ? { authorization: `Bearer ${this.secret}` } : {}),
    };
    const response = await fetch(this.url + path, {
      headers,
      signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
      ...init,
    }).catch((error: Error) => {
      const { code, message } = (error.cause ?? error) as { code?: string; message: string };
      throw new GatewayError(
        'UNAVAILABLE',
        `cannot reach the gateway at ${this.url}: ${message || code}`,
      );
    });
    if (response.ok) return response;
    const { data: refusal } = refusalSchema.safeParse(await response.json().catch(() => undefined));
    throw refusal
      ? new GatewayError(refusal.refused, refusal.reason)
      : this.unexpectedResponse(response);
  }

  /** Such as a proxy's own error page. */
  private unexpectedResponse({ status }: Response): GatewayError {
    return new GatewayError(
      'UNAVAILABLE',
      `${this.url} does not answer as a Cairn gateway does (status ${status})`,
    );
  }
}

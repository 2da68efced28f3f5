import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { Registry } from 'prom-client';

/**
 * Answers `/healthz`, `/readyz` and `/metrics`. Given a port it listens on every interface, for
 * probes from outside; given none, on a free port of the loopback address.
 */
export async function serveHealth(
  port: number | undefined,
  registry: Registry,
  isReady: () => boolean,
): Promise<Server> {
  async function answer(path: string | undefined): Promise<[status: number, body: string]> {
    if (path === '/healthz') return [200, 'ok\n'];
    if (path === '/readyz') return isReady() ? [200, 'ready\n'] : [503, 'not ready\n'];
    if (path === '/metrics') return [200, await registry.metrics()];
    return [404, 'try /healthz, /readyz or /metrics\n'];
  }

  const server = createServer((request, response) => {
    answer(request.url?.split('?')[0]).then(
      ([status, body]) =>
        response.writeHead(status, { 'content-type': registry.contentType }).end(body),
      () => response.writeHead(500).end(),
    );
  });
  server.listen(port === undefined ? { port: 0, host: '127.0.0.1' } : { port });
  await once(server, 'listening');
  return server;
}

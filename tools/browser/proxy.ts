import { scratchFolder } from '@cairn/launcher/testing';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { createServer } from 'node:https';
import { connect, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pipeline, type Duplex } from 'node:stream';
import { PLAIN_HOST } from './test-browser';

export interface ReverseProxy {
  /** The address of the page, with no trailing slash. */
  url: string;
  /** The requests that were not under the proxy's path, and so never reached the gateway. */
  strays: string[];
  /** While this is set, new requests get status 502, as when the gateway is not running. */
  isGatewayDown: boolean;
  close(): void;
}

const MAKE_CERTIFICATE = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=${PLAIN_HOST}`;

/** Serves a gateway over HTTPS under `path`. Like nginx or Caddy, it removes that path from each request. */
export async function startProxy(port: number, path: string): Promise<ReverseProxy> {
  const folder = scratchFolder();
  execFileSync('openssl', MAKE_CERTIFICATE.split(' '), { cwd: folder, stdio: 'ignore' });
  const [key, cert] = ['key', 'cert'].map((name) => readFileSync(join(folder, name)));
  const server = createServer({ key, cert });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const proxy: ReverseProxy = {
    url: `https://${PLAIN_HOST}:${(server.address() as AddressInfo).port}${path}`,
    strays: [],
    isGatewayDown: false,
    close: () => server.close().closeAllConnections(),
  };

  /** The path to ask the gateway for, if the request is to be forwarded. */
  function forwardedPath(url = ''): string | undefined {
    if (!url.startsWith(`${path}/`)) return void proxy.strays.push(url);
    return proxy.isGatewayDown ? undefined : url.slice(path.length);
  }

  server.on('request', (outer, reply) => {
    const { method, headers } = outer;
    const target = forwardedPath(outer.url);
    if (!target) return void reply.writeHead(502).end('Bad Gateway');
    const inner = request({ host: '127.0.0.1', port, path: target, method, headers }, (answer) =>
      pipeline(answer, reply.writeHead(answer.statusCode!, answer.headers), () => undefined),
    );
    outer.pipe(inner.on('error', () => reply.destroy()));
  });
  server.on('upgrade', ({ url, headers }, outer: Duplex) => {
    const target = forwardedPath(url);
    if (!target) return void outer.destroy();
    const inner = connect(port, '127.0.0.1');
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    inner.write(`GET ${target} HTTP/1.1\r\n${lines.join('')}\r\n`);
    pipeline(outer, inner, outer, () => undefined);
  });
  return proxy;
}

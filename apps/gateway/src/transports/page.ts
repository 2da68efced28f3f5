import serveStatic from '@fastify/static';
import { GatewayError } from '@cairn/protocol';
import type { FastifyInstance } from 'fastify';
import { join } from 'node:path';

/** The page may load nothing from another host, and may run no inline script. */
const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/** Serves the web page, which is built beside this bundle. Unknown paths get `index.html`, for its router. */
export async function servePage(app: FastifyInstance): Promise<void> {
  app.addHook('onSend', async ({ url }, reply) => {
    reply.header('content-security-policy', POLICY).header('referrer-policy', 'no-referrer');
    // An asset's name contains a hash of its content, so it can be cached for ever.
    if (url.startsWith('/assets/') && reply.statusCode === 200)
      reply.header('cache-control', 'public, max-age=31536000, immutable');
  });
  await app.register(serveStatic, {
    root: join(__dirname, 'web'),
    preCompressed: true,
    cacheControl: false,
  });
  app.setNotFoundHandler(({ method, url }, reply) => {
    if (method === 'GET' && !/^\/(api\/|assets\/|metrics\b)/.test(url))
      return reply.sendFile('index.html');
    throw new GatewayError(
      'NO_SUCH_PAGE',
      'there is nothing at this path; /api/openapi.json lists the routes',
    );
  });
}

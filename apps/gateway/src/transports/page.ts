import serveStatic from '@fastify/static';
import { GatewayError } from '@cairn/protocol';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

/** The page is built beside this bundle. */
const FOLDER = join(__dirname, 'web');

const HEADERS = {
  // The page may load nothing from another host, and may run no inline script.
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'referrer-policy': 'no-referrer',
};

/** Serves the web page. Unknown paths get `index.html`, for its router. */
export async function servePage(app: FastifyInstance): Promise<void> {
  app.addHook('onSend', async ({ url }, reply) => {
    reply.headers(HEADERS);
    // An asset's name contains a hash of its content, so it can be cached for ever.
    if (url.startsWith('/assets/') && reply.statusCode === 200)
      reply.header('cache-control', 'public, max-age=31536000, immutable');
  });
  await app.register(serveStatic, { root: FOLDER, preCompressed: true, cacheControl: false });
  app.setNotFoundHandler((request, reply) => {
    if (isForPage(request)) return sendPage(request, reply.status(200));
    throw new GatewayError(
      'NO_SUCH_PAGE',
      'there is nothing at this path; /api/openapi.json lists the routes',
    );
  });
}

/** Sends a refusal as JSON, or sends the page if a person has opened a malformed address. */
export async function sendRefusal(
  refusal: GatewayError,
  request: FastifyRequest,
  reply: FastifyReply,
): Promise<FastifyReply> {
  reply.status(refusal.status);
  const wantsHtml = request.headers.accept?.includes('text/html');
  return refusal.status === 400 && wantsHtml && isForPage(request)
    ? sendPage(request, reply).catch(() => reply.send(refusal.toJSON()))
    : reply.send(refusal.toJSON());
}

function isForPage({ method, url }: FastifyRequest): boolean {
  return method === 'GET' && !/^\/(api\/|assets\/|metrics\b)/.test(url);
}

/** The links to the page's files are relative, so that they work under any path that a proxy adds. */
async function sendPage({ url }: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
  const depth = url.split('?')[0]!.split('/').length - 2;
  const html = await readFile(join(FOLDER, 'index.html'), 'utf8');
  return reply
    .headers(HEADERS)
    .type('text/html; charset=utf-8')
    .send(html.replaceAll('="./', `="./${'../'.repeat(Math.max(depth, 0))}`));
}

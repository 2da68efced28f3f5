import { checkJsonLimits } from '@cairn/engine';
import { GatewayError } from '@cairn/protocol';
import type { TimeSlices } from '@cairn/service';
import type { FastifyInstance } from 'fastify';
import { ByteBudget } from '../byte-budget';
import { LIMITS } from '../limits';

/** A body of up to this size is handled like any other request. */
const SMALL_BODY_BYTES = 64 * 1024;
/** Parsing and validating cost much more for each value than for each byte, and a real request has few values. */
const MOST_VALUES = 5000;

/** Bounds the memory that large request bodies hold together, and parses them in background time slices. */
export function limitUploads(app: FastifyInstance, slices: TimeSlices): void {
  const budget = new ByteBudget(LIMITS.uploadingBytes, 'other large requests');
  app.addHook('onRequest', async ({ headers, routeOptions }, reply) => {
    const declared = headers['transfer-encoding'] ? Infinity : Number(headers['content-length']);
    const bytes = Math.min(declared, routeOptions.bodyLimit);
    if (bytes > SMALL_BODY_BYTES) reply.raw.once('close', budget.reserve(bytes));
  });

  const parseJson = app.getDefaultJsonParser('error', 'error');
  app.addContentTypeParser<string>(
    'application/json',
    { parseAs: 'string' },
    (request, body, done) => {
      if (body.length <= SMALL_BODY_BYTES) return void parseJson(request, body, done);
      slices
        .next()
        .then(() => checkJsonLimits(body, MOST_VALUES))
        .then(
          () => parseJson(request, body, done),
          ({ message }: Error) => done(new GatewayError('TOO_LARGE', message)),
        );
    },
  );
}

// A container's health check. It passes when the container's service is ready.
import { get } from 'node:http';

get(`http://127.0.0.1:${process.env['CAIRN_METRICS_PORT']}/readyz`, ({ statusCode }) =>
  process.exit(statusCode === 200 ? 0 : 1),
).on('error', () => process.exit(1));

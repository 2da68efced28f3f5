// All that a client of the gateway needs. Unlike the rest of this library, it runs in a browser too.
export * from './client';
export * from './errors';
export * from './routes';
export * from './shapes';
export * from './watcher';

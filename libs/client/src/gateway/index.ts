// The clients of the gateway. They run in a browser too.
export * from './client';
export * from './watcher';

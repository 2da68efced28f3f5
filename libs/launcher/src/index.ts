export * from './child';
export * from './data-folder';
export * from './durable-redis';
export * from './redis-server';
export * from './stack';
export * from './guard';

export * from './children';
export * from './redis-server';
export * from './stack';
export * from './guard';

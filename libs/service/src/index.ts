export { HEALTH_CONTENT_TYPE } from './health';
export * from './repeat';
export * from './service';
export * from './settings';

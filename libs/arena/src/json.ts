export { isTooDeep, MAX_JSON_DEPTH } from '@cairn/engine';

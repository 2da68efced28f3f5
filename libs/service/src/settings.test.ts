import { readSettings } from './settings';

it('takes an empty setting for one that is not set', () => {
  expect(readSettings({ CAIRN_RETAIN_DAYS: '', CAIRN_METRICS_PORT: '' })).toMatchObject({
    retainMs: 30 * 86_400_000,
    metricsPort: undefined,
  });
});

it.each([
  ['CAIRN_RETAIN_DAYS', '0'],
  ['CAIRN_METRICS_PORT', 'http'],
  ['CAIRN_LOG_LEVEL', 'loud'],
])('names %s when it is %s', (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(name);
});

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

it('by default anyone may create matches and read the metrics, and the operator can change that', () => {
  expect(readSettings({})).toMatchObject({
    creators: 'anyone',
    publicMetrics: true,
    maxLiveSeats: 20_000,
  });
  expect(
    readSettings({
      CAIRN_CREATORS: 'operator',
      CAIRN_PUBLIC_METRICS: 'false',
      CAIRN_MAX_LIVE_SEATS: '5000',
    }),
  ).toMatchObject({ creators: 'operator', publicMetrics: false, maxLiveSeats: 5000 });
  expect(() => readSettings({ CAIRN_CREATORS: 'teachers' })).toThrow('CAIRN_CREATORS');
});

it('ignores the ports that Kubernetes sets for Services with names like its own', () => {
  const link = 'tcp://10.96.0.12:8080';
  const names = ['CAIRN_PORT', 'CAIRN_TCP_PORT', 'CAIRN_BAG_PORT', 'CAIRN_METRICS_PORT'];
  expect(readSettings(Object.fromEntries(names.map((name) => [name, link])))).toEqual(
    readSettings({}),
  );
});

import { getContainerRuntimeClient } from 'testcontainers';

/** Decides once where the integration tests get their Redis, and says so. */
export default async function chooseRedis() {
  const docker = await getContainerRuntimeClient().then(
    () => true,
    () => false,
  );
  if (!docker && process.env['CAIRN_TEST_DOCKER']) {
    throw new Error('These tests need a Docker engine, and none answers.');
  }
  process.env['CAIRN_TEST_REDIS'] = docker ? 'container' : 'local';
  console.error(
    docker
      ? '\nRedis for the tests: Testcontainers.'
      : '\nRedis for the tests: a local server, since no Docker engine answers.',
  );
}

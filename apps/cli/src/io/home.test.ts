import { scratchFolder } from '@cairn/launcher/testing';
import { homedir } from 'node:os';
import { HomeFolder } from './home';

jest.mock('node:os', () => ({ ...jest.requireActual('node:os'), homedir: jest.fn(() => '') }));

it.each(['AC/DC', '..', '🎲'.repeat(32)])('keeps a secret under the name %s', (name) => {
  homedir.mockReturnValue(scratchFolder());
  const folder = new HomeFolder('tickets');
  folder.write(name, 'secret');
  expect([folder.read(name), folder.read(`${name}!`)]).toEqual(['secret', undefined]);
});

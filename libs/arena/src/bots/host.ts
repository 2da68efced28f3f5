// The program that runs a bot which is a module. It speaks the same lines as any other bot.
import { Random, type Choice } from '@cairn/engine';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { isTooDeep, MAX_JSON_DEPTH } from '../json';

/** Sent in place of an action that is too deep to write as JSON, so that it is refused for the same reason. */
const TOO_DEEP: unknown = JSON.parse(
  '['.repeat(MAX_JSON_DEPTH + 1) + ']'.repeat(MAX_JSON_DEPTH + 1),
);

const write = process.stdout.write.bind(process.stdout);
const say = (reply: object): unknown => write(`${JSON.stringify(reply)}\n`);
// What the bot prints is for its author.
process.stdout.write = process.stderr.write.bind(process.stderr);

async function main(path: string): Promise<void> {
  const { default: strategy } = await import(pathToFileURL(path).href);
  if (typeof strategy !== 'function')
    throw new Error('its default export must be a function (view, memory, random)');

  let memory: unknown;
  for await (const line of createInterface(process.stdin)) {
    const { type, id, view, seed } = JSON.parse(line);
    if (type !== 'act') memory = undefined;
    if (type === 'hello') say({ type: 'ready' });
    if (type !== 'act') continue;
    try {
      const choice: Choice | undefined = await strategy(
        view,
        memory,
        Random.fromSeed(`${seed}`, 'bot'),
      );
      memory = choice?.memory;
      say({ id, action: isTooDeep(choice?.action) ? TOO_DEEP : choice?.action });
    } catch (error) {
      console.error(error);
      say({ id, error: String(error) });
    }
  }
}

main(process.argv[2]!).then(
  () => process.exit(),
  (error: unknown) => {
    console.error(error);
    console.error(String(error));
    process.exit(1);
  },
);

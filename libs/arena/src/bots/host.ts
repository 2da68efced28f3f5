// This program runs a bot that is a JavaScript module. It uses the same line protocol as any other bot.
import { isTooDeep, MAX_JSON_DEPTH, Random, type Choice } from '@cairn/engine';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';

/** Replaces an action that is too deeply nested to serialize. It is just deep enough to get the same refusal. */
const TOO_DEEP: unknown = JSON.parse(
  '['.repeat(MAX_JSON_DEPTH + 1) + ']'.repeat(MAX_JSON_DEPTH + 1),
);

const write = process.stdout.write.bind(process.stdout);
const say = (reply: object): unknown => write(`${JSON.stringify(reply)}\n`);
// Standard output carries the protocol, so the bot's own output goes to standard error.
process.stdout.write = process.stderr.write.bind(process.stderr);

async function main(path: string): Promise<void> {
  const { default: strategy } = await import(pathToFileURL(path).href);
  if (typeof strategy !== 'function')
    throw new Error('its default export must be a function (view, memory, random, actions)');

  let memory: unknown;
  for await (const line of createInterface(process.stdin)) {
    const { type, id, view, actions = [], seed } = JSON.parse(line);
    if (type !== 'act') memory = undefined;
    if (type === 'hello') say({ type: 'ready' });
    if (type !== 'act') continue;
    try {
      const choice: Choice | undefined = await strategy(
        view,
        memory,
        Random.fromSeed(`${seed}`, 'bot'),
        () => actions,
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

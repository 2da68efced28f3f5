import { hasChoice, listStrategies, type Game, type Parameter } from '@cairn/engine';
import { Argument, Command, Option } from 'commander';
import { join } from 'node:path';
import { version } from '../../../package.json';
import { play } from './play/play';
import { replay } from './replay';
import { serve } from './serve';
import { verify } from './verify/verify';

const SERVICES = ['bag', 'player', 'referee', 'gateway'];

const jsonOption = (): Option => new Option('--json', 'print one JSON object in place of the text');
const outOption = (): Option =>
  new Option('--out <dir>', 'where the files go (default: out/MATCH-ID)');

/** Adds the options that name a running deployment. */
function addAddress(command: Command): Command {
  return command
    .addOption(
      new Option('--redis <url>', 'use the services attached to this Redis').env('CAIRN_REDIS_URL'),
    )
    .addOption(new Option('--server <url>', 'the same, through a gateway').env('CAIRN_SERVER_URL'))
    .addOption(
      new Option(
        '--token <secret>',
        "with --server: act as its operator, or give a match's owner key",
      ).env('CAIRN_ADMIN_TOKEN'),
    )
    .hook('preAction', () => {
      // A place that was typed outranks one in the environment.
      const places = ['local', 'redis', 'server'];
      if (!places.some((place) => command.getOptionValueSource(place) === 'cli')) return;
      for (const place of places)
        if (command.getOptionValueSource(place) === 'env') command.setOptionValue(place, undefined);
    });
}

/** The `cairn` command's grammar. What needs Redis is loaded only when it is run. */
export function createProgram(games: readonly Game[]): Command {
  const program = new Command('cairn')
    .description('Plays multiplayer games on crash-safe services, and checks their records.')
    .version(version)
    .showHelpAfterError('(add --help for the options)')
    .exitOverride();

  const playCommand = program.command('play').description('play a match');
  for (const game of games) addPlay(playCommand, game);

  const verifyCommand: Command = program
    .command('verify')
    .description("check a match's record, or output files that another program wrote")
    .argument('[paths...]', 'a match.jsonl, output files, or folders of either')
    .option('--each', "give each subfolder, one student's submission, a verdict of its own")
    .option('--csv <file>', 'write the verdicts to a CSV file')
    .addOption(jsonOption())
    .action((paths, options) => verify(games, [...paths, ...morePaths], options));
  const morePaths = addParameters(
    verifyCommand,
    games.flatMap((game) => game.transcripts?.parameters ?? []),
  );

  program
    .command('replay')
    .description("tell a match's record as text")
    .argument('<path>', 'a match.jsonl or its folder')
    .action(replay);

  program
    .command('service')
    .description('run one service on the Redis at REDIS_URL')
    .addArgument(new Argument('<role>').choices(SERVICES))
    .action((role: string) => void module.require(join(__dirname, `${role}.js`)));

  program
    .command('serve')
    .description('run Redis, the services and a gateway, with the data on disk')
    .option('--host <address>', 'where to listen; 0.0.0.0 lets other machines in', '127.0.0.1')
    .option('--port <n>', 'for the page, HTTP and WebSockets', '8080')
    .option('--tcp-port <n>', 'for cairn join and nc', '19400')
    .option('--public-url <url>', 'the address in links and QR codes')
    .option('--data <dir>', "where Redis's files are kept", './cairn-data')
    .option('--workers <n>', 'player processes to start (default: 2)')
    .action(serve);

  program
    .command('join')
    .description("play at a server's tables from this terminal")
    .argument('<host>')
    .argument('[port]', 'its TCP port', '19400')
    .action(async (host, port) => (await import('./join/join')).join(host, port));

  addOperations(program);
  return program;
}

function addPlay(parent: Command, game: Game): void {
  const command = parent.command(game.rules.name).description(game.command.description);
  addParameters(command, game.command.parameters);
  if (hasChoice(game)) {
    command.option(
      '--strategy <a,b,...>',
      `by seat, repeated round the table: ${listStrategies(game)} (default: ${game.defaultStrategies.join()})`,
      (value, earlier: string[] = []) => [...earlier, value],
    );
  }
  addAddress(command)
    .option('--pace <ms>', "a pause before each bot's move, so that people can watch")
    .option(
      '--seed <text>',
      `${game.shared ? 'with --local, ' : ''}the same seed and input give the same match`,
    )
    .addOption(outOption())
    .addOption(jsonOption())
    .option('--local', 'play in this process, with no Redis')
    .option('--workers <n>', 'player processes to start (default: 2)')
    .action(() => {
      const given = command.registeredArguments.map((argument, at) => [
        argument.name(),
        command.processedArgs[at],
      ]);
      return play(game, { ...command.opts(), ...Object.fromEntries(given) });
    });
}

function addOperations(program: Command): void {
  const operate = (): Promise<typeof import('./operate')> => import('./operate');
  const add = (syntax: string, description: string): Command =>
    addAddress(program.command(syntax).description(description)).addOption(jsonOption());

  add('status', "list a deployment's services and queues").action(async (options) =>
    (await operate()).status(options),
  );
  add('matches', "list a deployment's matches").action(async (options) =>
    (await operate()).matches(options),
  );
  add('export <id>', "write a finished match's record and files")
    .addOption(outOption())
    .action(async (id, options) => (await operate()).exportMatch(id, options));
  add('stop <id>', 'end a running match with no winner').action(async (id, options) =>
    (await operate()).stop(id, options),
  );
}

/** Returns the list into which arguments go that follow an option's last value. */
function addParameters(command: Command, parameters: readonly Parameter[]): string[] {
  const overflow: string[] = [];
  for (const { syntax, description, values } of parameters) {
    const collect = (value: string, earlier: string[] = []): string[] => {
      (earlier.length === values ? overflow : earlier).push(value);
      return earlier;
    };
    if (!syntax.startsWith('-')) command.argument(syntax, description);
    else if (values) command.option(syntax, description, collect);
    else command.option(syntax, description);
  }
  return overflow;
}

import type { Game } from '@cairn/engine';
import { Argument, Command, Option } from 'commander';
import { join } from 'node:path';
import { version } from '../../../../package.json';
import { describe } from '../describe';
import { grid } from '../grid';
import { replay } from '../replay';
import { serve } from '../serve';
import { verify } from '../verify/verify';
import { addGameCommands } from './games';
import {
  addAddress,
  addParameters,
  jsonOption,
  moveTimeoutOption,
  outOption,
  ownGameOption,
} from './options';

const SERVICES = ['bag', 'player', 'referee', 'gateway'];

/** The `cairn` command's grammar. What needs Redis is loaded only when it is run. */
export function createProgram(games: readonly Game[], args: string[]): Command {
  const program = new Command('cairn')
    .description('Plays multiplayer games on crash-safe services, and checks their records.')
    .version(version)
    .showHelpAfterError('(add --help for the options)')
    .exitOverride();

  addGameCommands(program, games, args);

  const verifyCommand: Command = program
    .command('verify')
    .description("check a match's record, or output files that another program wrote")
    .argument('[paths...]', 'a match.jsonl, output files, or folders of either')
    .option('--each', "give each subfolder, one student's submission, a verdict of its own")
    .option('--csv <file>', 'write the verdicts to a CSV file')
    .addOption(ownGameOption())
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
    .option(
      '--seat <n>',
      'with --turn: print only the line that a bot in this seat, counted from 0, was sent',
    )
    .option('--turn <t>', "that seat's own turn, counted from 0")
    .addOption(ownGameOption())
    .action(replay);

  program
    .command('describe')
    .description("print a game's options and strategies, and the schemas of its view and action")
    .argument('<game>')
    .addOption(jsonOption())
    .action(describe);

  program
    .command('grid')
    .description('print a map for Monsters whose cities lie in a grid')
    .argument('<width>', 'cities from west to east')
    .argument('<height>', 'cities from north to south')
    .action(grid);

  program
    .command('bot')
    .description("have a bot play at somebody's table")
    .addOption(
      new Option('--server <url>', "the table's gateway")
        .env('CAIRN_SERVER_URL')
        .makeOptionMandatory(),
    )
    .requiredOption('--table <name>', 'an open table')
    .requiredOption('--strategy <strategy>', 'a built-in one, ./bot.mjs or exec:COMMAND')
    .option('--name <nickname>', 'kept for the next time (default: a new one)')
    .addOption(moveTimeoutOption())
    .addOption(outOption())
    .addOption(jsonOption())
    .action(async (options) => (await import('../bots/visit')).visit(options));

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
    .option('--max-memory <size>', "Redis's memory limit, or 0 for none (default: 1gb)")
    .action(serve);

  program
    .command('join')
    .description("play at a server's tables from this terminal")
    .argument('<host>')
    .argument('[port]', 'its TCP port', '19400')
    .action(async (host, port) => (await import('../join/join')).join(host, port));

  addOperations(program);
  return program;
}

function addOperations(program: Command): void {
  const operate = (): Promise<typeof import('../operate')> => import('../operate');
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

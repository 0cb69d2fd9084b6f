import { type Command, CommanderError } from 'commander';
import { InputError, UsageError } from '../core/errors.js';
import { explainFileError } from '../io/file-errors.js';
import { PACKAGE } from '../runtime/package-info.js';
import { readerHasLeft } from './closed-output.js';
import { COMMAND_GROUPS, type CommandModule } from './commands.js';
import { setEngineFlags } from './engine-flags.js';
import { JobCommand } from './job-command.js';

setEngineFlags();

const FAILED = 1;
const WRONG_USAGE = 2;

async function buildProgram(words: readonly string[]): Promise<Command> {
  const { version, description } = PACKAGE;
  const program = new JobCommand('twinbank')
    .description(description)
    .version(version)
    .exitOverride()
    .showHelpAfterError('Add --help to see the usage.')
    .addHelpText('after', '\nStart with "twinbank demo". "twinbank <command> --help" shows options and examples.');
  const wanted = words[0] === 'help' ? words[1] : words[0];
  for (const [heading, commands] of Object.entries(COMMAND_GROUPS)) {
    for (const [name, summary] of Object.entries(commands)) {
      const command = program.command(name).description(summary).helpGroup(heading);
      if (name === wanted) ((await import(`./commands/${name}.js`)) as CommandModule).define(command);
    }
  }
  return program;
}

/** Prints what went wrong, and gives the exit status. Only a fault of our own shows a stack trace. */
function report(thrown: unknown): number {
  if (thrown instanceof CommanderError) return thrown.exitCode === 0 ? 0 : WRONG_USAGE;
  const error = explainFileError(thrown);
  if (error instanceof InputError || error instanceof UsageError) console.error(`error: ${error.message}`);
  else console.error('error: twinbank hit a bug of its own. Please report it with this trace.\n', error);
  return error instanceof UsageError ? WRONG_USAGE : FAILED;
}

process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  error.code === 'EPIPE' ? readerHasLeft() : process.exit(report(error)),
);

try {
  await (await buildProgram(process.argv.slice(2))).parseAsync();
} catch (error) {
  process.exit(report(error));
}

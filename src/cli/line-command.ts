import { readLineBatches, STANDARD_INPUT } from '../io/text-input.js';
import type { CommandContext } from './context.js';
import type { JobCommand } from './job-command.js';
import { languageCode, type SharedFlags } from './options.js';

export interface LineFlags extends SharedFlags {
  readonly lang: string;
}

/** Makes a command that answers each line of one language's text with one line, as soon as it arrives. */
export function defineLineCommand(command: JobCommand, answer: (line: string, flags: LineFlags) => string): JobCommand {
  async function* answers(file: string = STANDARD_INPUT, flags: LineFlags): AsyncGenerator<string> {
    for await (const lines of readLineBatches(file, flags))
      yield lines.map((line) => `${answer(line, flags)}\n`).join('');
  }
  return command
    .argument('[file]', 'text, a sentence or paragraph to a line (default: standard input)')
    .requiredOption('--lang <language>', 'language code, such as en; any code works', languageCode)
    .outputOption()
    .job((file: string | undefined, flags: LineFlags, { print }: CommandContext) => print(answers(file, flags)));
}

import type { Command } from 'commander';
import { readLineBatches, STANDARD_INPUT } from '../io/text-input.js';
import { runCommand } from './context.js';
import { languageCode } from './corpus-options.js';
import { addOutputOption, addSharedOptions, type SharedFlags } from './options.js';

export interface LineFlags extends SharedFlags {
  readonly lang: string;
}

/** Makes a command that answers each line of one language's text with one line, as soon as it arrives. */
export function defineLineCommand(command: Command, answer: (line: string, flags: LineFlags) => string): Command {
  command
    .argument('[file]', 'text, a sentence or paragraph to a line (default: standard input)')
    .requiredOption('--lang <language>', 'language code, such as en; any code works', languageCode);
  return addSharedOptions(addOutputOption(command)).action((file: string | undefined, flags: LineFlags) => {
    async function* answers(): AsyncGenerator<string> {
      for await (const lines of readLineBatches(file ?? STANDARD_INPUT, flags)) {
        yield lines.map((line) => `${answer(line, flags)}\n`).join('');
      }
    }
    return runCommand(flags, ({ print }) => print(answers()), { inputs: [file ?? STANDARD_INPUT] });
  });
}

import type { Command } from 'commander';
import { type TuneRequest, tuneModel } from '../../jobs/tune-model.js';
import { formatColumns } from '../columns.js';
import { runCommand } from '../context.js';
import { addCorpusArguments, type CorpusFlags, corpusRequest } from '../corpus-options.js';
import { describeHeldOut } from '../held-out-scores.js';
import { addExamples, addSharedOptions, wholeNumber } from '../options.js';

type Flags = CorpusFlags & Pick<TuneRequest, 'out' | 'rounds'>;

export function define(command: Command): void {
  command
    .argument('<model>', 'a folder from "twinbank train", or a moses.ini')
    .requiredOption('--out <folder>', 'the tuned model folder to write; it may be the model itself')
    .option('--rounds <n>', 'the most times that the sentences are translated', wholeNumber(1, 100));
  addExamples(
    addSharedOptions(addCorpusArguments(command)),
    'twinbank tune model dev --out model',
    'twinbank tune moses.ini dev --from de --to en --tokenized --out tuned',
  );
  command.action((model: string, paths: string[], { out, ...flags }: Flags) =>
    runCommand(flags, async (context) => {
      const result = await tuneModel({ ...corpusRequest(paths, flags), model, out, rounds: flags.rounds }, context);
      const weights = Object.entries(result.weights).map(([name, weight]) => [name, weight.toFixed(4)]);
      await context.print(
        flags.json ? `${JSON.stringify(result)}\n` : `${formatColumns(weights)}${describeHeldOut(result.heldOut)}\n`,
      );
    }),
  );
}

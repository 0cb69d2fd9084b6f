import { type TuneRequest, tuneModel } from '../../jobs/tune-model.js';
import { formatColumns } from '../columns.js';
import type { CommandContext } from '../context.js';
import { type CorpusFlags, corpusRequest } from '../corpus-options.js';
import { describeHeldOut } from '../held-out-scores.js';
import type { JobCommand } from '../job-command.js';
import { wholeNumber } from '../options.js';

type Flags = CorpusFlags & Pick<TuneRequest, 'out' | 'rounds'>;

async function tune(model: string, paths: string[], flags: Flags, context: CommandContext): Promise<void> {
  const result = await tuneModel({ ...flags, ...corpusRequest(paths, flags), model }, context);
  const weights = Object.entries(result.weights).map(([name, weight]) => [name, weight.toFixed(4)]);
  await context.report(result, `${formatColumns(weights)}${describeHeldOut(result.heldOut)}\n`);
}

export function define(command: JobCommand): void {
  command
    .argument('<model>', 'a folder from "twinbank train", or a moses.ini')
    .requiredOption('--out <folder>', 'the tuned model folder to write; it may be the model itself')
    .option('--rounds <n>', 'the most times that the sentences are translated', wholeNumber(1, 100))
    .corpusArgument()
    .examples(
      'twinbank tune model dev --out model',
      'twinbank tune moses.ini dev --from de --to en --tokenized --out tuned',
    )
    .job(tune);
}

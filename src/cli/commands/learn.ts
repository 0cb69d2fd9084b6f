import { InputError } from '../../core/errors.js';
import { type LearnRequest, type LearnResult, learn } from '../../jobs/learn.js';
import type { CommandContext } from '../context.js';
import { type CorpusFlags, corpusRequest } from '../corpus-options.js';
import type { JobCommand } from '../job-command.js';

type Flags = CorpusFlags & Pick<LearnRequest, 'forget'>;

const pairs = (count: number): string => `${count} ${count === 1 ? 'pair' : 'pairs'}`;

function reportForgetting({ changed, skipped, trained }: LearnResult, { reporter }: CommandContext): void {
  const retrain = `${pairs(trained)} went into the model's training. To take that out, retrain without it.`;
  if (changed === 0)
    throw new InputError(`nothing was forgotten: ${trained > 0 ? retrain : 'no such pair is learnt.'}`);
  if (trained > 0) reporter.warn(retrain);
  else if (skipped > 0) reporter.warn(`${pairs(skipped)} had not been learnt.`);
}

async function run(model: string, paths: string[], flags: Flags, context: CommandContext): Promise<void> {
  const result = await learn({ ...corpusRequest(paths, flags), model, forget: flags.forget }, context);
  if (flags.forget) reportForgetting(result, context);
  await context.report(result, `${flags.forget ? 'Forgot' : 'Learnt'} ${pairs(result.changed)}.\n`);
}

export function define(command: JobCommand): void {
  command
    .argument('<model>', 'a folder from "twinbank train"')
    .option('--forget', 'take the pairs out again')
    .corpusArgument()
    .examples(
      'twinbank learn model corrected.po',
      'echo "Papierkorb leeren ||| Empty the trash" | twinbank learn model -',
      'twinbank learn model mistakes.tsv --forget',
    )
    .job(run);
}

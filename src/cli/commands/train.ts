import { InvalidArgumentError } from 'commander';
import { type TrainRequest, train } from '../../jobs/train.js';
import type { CommandContext } from '../context.js';
import type { CorpusFlags } from '../corpus-options.js';
import { describeHeldOut } from '../held-out-scores.js';
import type { JobCommand } from '../job-command.js';
import { commandLine, nextSteps } from '../next-steps.js';
import { repeated } from '../options.js';
import { type AnnotationFlags, addAnnotationOptions, addRecipeOption, trainingRequest } from '../training-options.js';

type Flags = CorpusFlags & AnnotationFlags & Omit<TrainRequest, 'inputs'>;

async function run(paths: string[], flags: Flags, context: CommandContext): Promise<void> {
  const { out, recipe, dev, lmText, glossary, maxMemory } = flags;
  const request = { ...trainingRequest(paths, flags), out, recipe, dev, lmText, glossary, maxMemory };
  const { model, pairs, heldOut } = await train(request, context);
  const { languages } = model;
  if (flags.json) return context.print(`${JSON.stringify({ out, languages, recipe, pairs, heldOut })}\n`);
  const lines = [`Trained ${languages.source} to ${languages.target} on ${pairs} pairs, into ${out}.`];
  await context.print(`${[...lines, ...(heldOut ? [describeHeldOut(heldOut)] : [])].join('\n')}\n`);
  context.reporter.note(
    nextSteps([
      [commandLine('translate', out, ...(flags.tokenized ? ['--tokenized'] : [])), 'type a sentence, or name a file'],
      [commandLine('serve', out), 'trace translations in the browser'],
    ]),
  );
}

function gigabytes(text: string): number {
  const value = Number(text.replace(/GB?$/i, ''));
  if (value > 0) return value;
  throw new InvalidArgumentError('Give a number of gigabytes, such as 16 or 1.5.');
}

export function define(command: JobCommand): void {
  command.requiredOption('--out <folder>', 'the model folder to write; an interrupted run resumes');
  addRecipeOption(command, 'best')
    .option('--dev <corpus>', 'pairs to tune the weights on (default for "best": a slice of the corpus)')
    .option('--lm-text <file>', 'more target-language text; may be repeated', repeated)
    .option('--glossary <file>', 'terms that translations must use: CSV, TSV or TBX')
    .option(
      '--max-memory <gigabytes>',
      "refuse a corpus that would need more (default: the machine's or container's memory)",
      gigabytes,
    )
    .corpusArgument();
  addAnnotationOptions(command)
    .option('--no-treebank', 'use no trees: learn from word links alone')
    .clusterOptions()
    .examples(
      'twinbank train corpus --from de --to en --out model        (reads corpus.de and corpus.en)',
      'twinbank train memory.tmx --from en --to sw --glossary terms.csv --out model',
      'twinbank train train --dev dev --from de --to en --tokenized --recipe moses --out baseline',
      'twinbank train --treebank corrected-bank --out model',
    )
    .job(run);
}

import type { Command } from 'commander';
import { type TrainRequest, train } from '../../jobs/train.js';
import { runCommand } from '../context.js';
import { addCorpusArguments, type CorpusFlags } from '../corpus-options.js';
import { addExecutorOptions } from '../executor-options.js';
import { describeHeldOut } from '../held-out-scores.js';
import { commandLine, nextSteps } from '../next-steps.js';
import { addExamples, addSharedOptions, repeated } from '../options.js';
import { type AnnotationFlags, addAnnotationOptions, addRecipeOption, trainingRequest } from '../training-options.js';

type Flags = CorpusFlags & AnnotationFlags & Omit<TrainRequest, 'inputs'>;

export function define(command: Command): void {
  command.requiredOption('--out <folder>', 'the model folder to write; an interrupted run resumes');
  addRecipeOption(command, 'best')
    .option('--dev <corpus>', 'pairs to tune the weights on (default for "best": a slice of the corpus)')
    .option('--lm-text <file>', 'more target-language text; may be repeated', repeated)
    .option('--glossary <file>', 'terms that translations must use: CSV, TSV or TBX');
  addAnnotationOptions(addCorpusArguments(command)).option(
    '--no-treebank',
    'use no trees: learn from word links alone',
  );
  addExamples(
    addExecutorOptions(addSharedOptions(command)),
    'twinbank train corpus --from de --to en --out model        (reads corpus.de and corpus.en)',
    'twinbank train memory.tmx --from en --to sw --glossary terms.csv --out model',
    'twinbank train train --dev dev --from de --to en --tokenized --recipe moses --out baseline',
    'twinbank train --treebank corrected-bank --out model',
  );
  command.action((paths: string[], { out, ...flags }: Flags) =>
    runCommand(flags, async (context) => {
      const { recipe, dev, lmText, glossary } = flags;
      const request = { ...trainingRequest(paths, flags), out, recipe, dev, lmText, glossary };
      const { model, pairs, heldOut } = await train(request, context);
      const { languages } = model;
      if (flags.json) return context.print(`${JSON.stringify({ out, languages, recipe, pairs, heldOut })}\n`);
      const lines = [`Trained ${languages.source} to ${languages.target} on ${pairs} pairs, into ${out}.`];
      await context.print(`${[...lines, ...(heldOut ? [describeHeldOut(heldOut)] : [])].join('\n')}\n`);
      context.reporter.note(
        nextSteps([
          [
            commandLine('translate', out, ...(flags.tokenized ? ['--tokenized'] : [])),
            'type a sentence, or name a file',
          ],
          [commandLine('serve', out), 'trace translations in the browser'],
        ]),
      );
    }),
  );
}

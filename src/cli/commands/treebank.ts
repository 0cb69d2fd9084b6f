import type { Command } from 'commander';
import { buildTreebankFolder } from '../../jobs/build-treebank.js';
import type { RecipeName } from '../../train/recipes.js';
import { runCommand } from '../context.js';
import { addCorpusArguments, type CorpusFlags } from '../corpus-options.js';
import { addExecutorOptions } from '../executor-options.js';
import { commandLine, nextSteps } from '../next-steps.js';
import { addExamples, addSharedOptions } from '../options.js';
import { type AnnotationFlags, addAnnotationOptions, addRecipeOption, trainingRequest } from '../training-options.js';

interface Flags extends CorpusFlags, AnnotationFlags {
  readonly out: string;
  readonly recipe: RecipeName;
}

export function define(command: Command): void {
  command.requiredOption('--out <folder>', 'the treebank folder to write; corrections in it are kept');
  addRecipeOption(command, 'best');
  addExecutorOptions(addSharedOptions(addAnnotationOptions(addCorpusArguments(command))));
  addExamples(
    command,
    'twinbank treebank corpus --from de --to en --out bank',
    'twinbank treebank memory.tmx --from en --to sw --out bank',
    'twinbank treebank corpus --from nl --to en --source-trees nl.conllu --out bank',
  );
  command.action((paths: string[], { out, ...flags }: Flags) =>
    runCommand(flags, async (context) => {
      const request = { ...trainingRequest(paths, flags), recipe: flags.recipe, out };
      const summary = await buildTreebankFolder(request, context);
      if (flags.json) return context.print(`${JSON.stringify({ out, ...summary })}\n`);
      await context.print(`Wrote ${summary.pairs} tree pairs with ${summary.treeLinks} links to ${out}.\n`);
      context.reporter.note(
        nextSteps([
          [commandLine('serve', out), 'see, search and correct it'],
          [commandLine('export', out, '--out', `${out}-export`), 'write it as TIGER-XML with TreeAligner links'],
        ]),
      );
    }),
  );
}

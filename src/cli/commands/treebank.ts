import { buildTreebankFolder } from '../../jobs/build-treebank.js';
import type { RecipeName } from '../../train/recipes.js';
import type { CommandContext } from '../context.js';
import type { CorpusFlags } from '../corpus-options.js';
import type { JobCommand } from '../job-command.js';
import { commandLine, nextSteps } from '../next-steps.js';
import { type AnnotationFlags, addAnnotationOptions, addRecipeOption, trainingRequest } from '../training-options.js';

interface Flags extends CorpusFlags, AnnotationFlags {
  readonly out: string;
  readonly recipe: RecipeName;
}

async function run(paths: string[], { out, ...flags }: Flags, context: CommandContext): Promise<void> {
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
}

export function define(command: JobCommand): void {
  command.requiredOption('--out <folder>', 'the treebank folder to write; corrections in it are kept').corpusArgument();
  addAnnotationOptions(addRecipeOption(command, 'best'))
    .clusterOptions()
    .examples(
      'twinbank treebank corpus --from de --to en --out bank',
      'twinbank treebank memory.tmx --from en --to sw --out bank',
      'twinbank treebank corpus --from nl --to en --source-trees nl.conllu --out bank',
    )
    .job(run);
}

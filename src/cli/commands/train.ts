import type { Command } from 'commander';
import type { RecipeName } from '../../pipeline/recipes.js';
import { train } from '../../pipeline/train.js';
import { runCommand } from '../context.js';
import { addCorpusArguments, type CorpusFlags, corpusRequest } from '../corpus-options.js';
import { addSharedOptions } from '../options.js';
import { type AnnotationFlags, addAnnotationOptions, addRecipeOption, annotationRequest } from '../training-options.js';

interface Flags extends CorpusFlags, AnnotationFlags {
  readonly out: string;
  readonly recipe: RecipeName;
  readonly treebank?: string | false;
}

export function define(command: Command): void {
  command.requiredOption('--out <folder>', 'the model folder to write');
  addRecipeOption(command, 'best').option('--no-treebank', 'learn from word links alone');
  addSharedOptions(addAnnotationOptions(addCorpusArguments(command)));
  command.action((paths: string[], flags: Flags) =>
    runCommand({ ...flags, out: undefined }, async (context) => {
      const { out, recipe, treebank } = flags;
      await train({ ...corpusRequest(paths, flags), ...annotationRequest(flags), out, recipe, treebank }, context);
    }),
  );
}

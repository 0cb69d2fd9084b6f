import type { CorpusRequest } from '../inputs/open-corpus.js';
import { RECIPE_NAMES, type RecipeName } from '../train/recipes.js';
import type { AnnotationRequest } from '../train/training-corpus.js';
import { type CorpusFlags, corpusRequest, otherCorpusRequest } from './corpus-options.js';
import type { JobCommand } from './job-command.js';
import { languageCode } from './options.js';

/** The values of `addAnnotationOptions`. */
export interface AnnotationFlags extends Omit<AnnotationRequest, 'noParser'> {
  /** The languages of `--no-parser`. */
  readonly parser?: readonly string[] | boolean;
}

export function addRecipeOption(command: JobCommand, byDefault: RecipeName): JobCommand {
  return command.choice('--recipe <name>', 'a named set of settings', RECIPE_NAMES, byDefault);
}

/** Gathers the languages of `--no-parser`, whose value is `true` until one is given. */
export const addLanguages = (text: string, earlier: unknown): string[] => [
  ...(Array.isArray(earlier) ? earlier : []),
  ...text.split(',').map(languageCode),
];

/** The flags that replace built-in stages with the user's own work. */
export function addAnnotationOptions(command: JobCommand): JobCommand {
  return command
    .optionsGroup('Your own trees and links:')
    .option('--source-trees <file>', 'a tree for each source sentence: Penn brackets, CoNLL-U or TIGER-XML')
    .option('--target-trees <file>', 'a tree for each target sentence')
    .option('--word-links <file>', 'Pharaoh links for each pair')
    .option('--treebank <folder|file>', 'linked trees to use as they are: a treebank or model folder, or a file')
    .option('--source-parser <file>', 'a model from "twinbank parser train"')
    .option('--target-parser <file>', 'the same for the target side')
    .option('--scorer <file>', 'link trees with a scorer from "twinbank align-trees --train" (recipe "best")')
    .option('--no-parser <language>', 'treat a language as having no parser; may be repeated', addLanguages)
    .optionsGroup('Options:');
}

/** The request of a command whose CORPUS may be left out when `--treebank` supplies the text. */
export function trainingRequest(
  paths: readonly string[],
  flags: CorpusFlags & AnnotationFlags,
): CorpusRequest & AnnotationRequest {
  const treebankAlone =
    flags.treebank && paths.length === 0 && flags.source === undefined && flags.target === undefined;
  return {
    ...(treebankAlone ? otherCorpusRequest([], flags) : corpusRequest(paths, flags)),
    ...annotationRequest(flags),
  };
}

export function annotationRequest(flags: AnnotationFlags): AnnotationRequest {
  const { sourceTrees, targetTrees, wordLinks, treebank, sourceParser, targetParser, scorer, parser, encoding } = flags;
  const noParser = Array.isArray(parser) ? parser : [];
  return { sourceTrees, targetTrees, wordLinks, treebank, sourceParser, targetParser, scorer, noParser, encoding };
}

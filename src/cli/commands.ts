import type { JobCommand } from './job-command.js';

/** What each file in `commands/` exports. */
export interface CommandModule {
  /** Adds the arguments, options and action to the command of this file's name. */
  define(command: JobCommand): void;
}

/** The name and summary of every command, under the headings of `--help`. Only the one that runs is loaded. */
export const COMMAND_GROUPS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  'Whole jobs:': {
    demo: 'run the whole job on the built-in example',
    train: 'train a translation model from a bilingual corpus',
    translate: 'translate text or a document, or fill in a bilingual file',
    learn: 'teach a model corrected translations at once, or take them out',
    treebank: 'build a parallel treebank',
    experiment: "run the paper's experiment on your corpus",
    terms: 'rank bilingual terms',
    search: 'find links and divergences in a treebank',
    serve: 'open a model, treebank or experiment in the browser',
    score: 'score translations with BLEU, NIST, METEOR, chrF and TER',
    'align-sentences': 'pair the sentences of two documents, to make a corpus',
    check: 'find what is wrong with a corpus, and clean it',
  },
  'Single stages:': {
    tokenize: 'split text into tokens',
    detokenize: 'join tokens into text',
    parse: 'print a tree for each line',
    parser: 'train or evaluate a parser',
    project: "make trees for a language with no parser, from the other side's",
    'align-words': 'link the words of each sentence pair',
    'align-trees': 'link the subtrees of each tree pair',
    phrases: 'extract and score phrase pairs',
    lm: 'train or query a language model',
    tune: "set a model's weights on held-out sentences",
    export: "write a model or treebank in other tools' formats",
  },
};

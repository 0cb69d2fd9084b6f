import type { PhraseOptions } from '../phrases/options.js';
import type { BracketStyle } from '../syntax/brackets.js';
import type { LinkingOptions } from '../tree-align/link-trees.js';
import type { WordAlignOptions } from '../word-align/align-words.js';

export const RECIPE_NAMES = ['best', 'moses', 'paper'] as const;
export type RecipeName = (typeof RECIPE_NAMES)[number];

/** A named set of options. Every recipe runs the same code. */
export interface Recipe {
  readonly name: RecipeName;
  readonly wordLinks: WordAlignOptions;
  readonly brackets: BracketStyle;
  readonly treeLinks: LinkingOptions;
  /** Whether `train` builds a treebank and learns from it. */
  readonly usesTreebank: boolean;
  readonly phrases: PhraseOptions;
  readonly languageModelOrder: number;
  /** Tunes on a slice of the corpus when no tuning corpus is given. */
  readonly tunesItself: boolean;
  /** Answers a training sentence with its stored translation. */
  readonly memory: boolean;
}

const paper: Recipe = {
  name: 'paper',
  wordLinks: { method: 'classical', heuristic: 'grow-diag-final' },
  brackets: 'flat',
  treeLinks: { method: 'paper' },
  usesTreebank: true,
  phrases: {},
  languageModelOrder: 5,
  tunesItself: false,
  memory: false,
};

const moses: Recipe = {
  ...paper,
  name: 'moses',
  wordLinks: { method: 'classical', heuristic: 'grow-diag-final-and' },
  usesTreebank: false,
  phrases: { reordering: 'word' },
};

const best: Recipe = {
  name: 'best',
  wordLinks: { method: 'agreement' },
  brackets: 'layered',
  treeLinks: { method: 'best' },
  usesTreebank: true,
  phrases: { reordering: 'hierarchical', smoothing: 'kneser-ney', everyWord: true },
  languageModelOrder: 5,
  tunesItself: true,
  memory: true,
};

export const RECIPES: Readonly<Record<RecipeName, Recipe>> = { best, moses, paper };

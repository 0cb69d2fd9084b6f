import { UsageError } from '../core/errors.js';
import type { FeatureName } from '../decode/features/feature-types.js';
import type { SearchSettings, Weights } from '../decode/model.js';
import type { ExtraScore } from '../phrases/extra-scores.js';
import type { PhraseOptions } from '../phrases/options.js';
import type { BracketStyle } from '../syntax/brackets.js';
import type { LinkingOptions } from '../tree-align/link-trees.js';
import type { TuningOptions } from '../tune/tune.js';
import type { WordAlignOptions } from '../word-align/align-words.js';
import { BEST_WEIGHTS } from './best-weights.js';
import { BEST_PRUNING, type Pruning } from './pruning.js';

export const RECIPE_NAMES = ['best', 'moses', 'paper'] as const;
/** The name of a built-in recipe. */
export type RecipeName = (typeof RECIPE_NAMES)[number];

/** A named set of options. Every recipe runs the same code. */
export interface Recipe {
  readonly name: RecipeName;
  readonly wordLinks: WordAlignOptions;
  readonly brackets: BracketStyle;
  /** Given trees' own words are the tokens. A translation model must instead have those that it will be asked for. */
  readonly keepsTreeWords?: boolean;
  readonly treeLinks: LinkingOptions;
  /** Whether `train` builds a treebank and learns from it. */
  readonly usesTreebank: boolean;
  readonly phrases: PhraseOptions;
  /** Further columns of the phrase table, when there is a treebank. */
  readonly treebankScores: readonly ExtraScore[];
  /** The table gets further lexical weights over stems of each of these lengths, unless the corpus is large. */
  readonly stemLengths: readonly number[];
  readonly languageModelOrder: number;
  /** The target words are clustered into each of these numbers of classes, for the features to use. */
  readonly wordClasses: readonly number[];
  /** The decoder's features, beside those of the phrase table and the language model. */
  readonly features: readonly FeatureName[];
  /** Puts the source words into the target's order, as learnt from the source trees and their links. */
  readonly preorders: boolean;
  readonly splitsCompounds: boolean;
  readonly guessesWords: boolean;
  /** See `GuesserData.usesLookalikes`. */
  readonly usesLookalikes?: boolean;
  /** Rewrites a side that mixes two spelling systems in one of them. */
  readonly unifiesSpelling?: boolean;
  /** Changes this recipe for a corpus in which many words occur only once. */
  readonly adaptsToRareWords?: boolean;
  /** By rising size of corpus. The last that the corpus reaches applies. */
  readonly pruning: readonly Pruning[];
  /** Rounds the finished model's numbers, so that it is stored in fewer bytes. */
  readonly quantizes: boolean;
  /** See `TranslationModel.likeMoses`. */
  readonly likeMoses: boolean;
  /** Where tuning starts. A score that neither this nor its feature names has Moses's default weight. */
  readonly weights: Weights;
  readonly search: Partial<SearchSettings>;
  readonly tuning: TuningOptions;
  /** Tunes on slices of the corpus when it is given few tuning sentences, or none. */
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
  treebankScores: [],
  stemLengths: [],
  languageModelOrder: 5,
  wordClasses: [],
  features: [],
  preorders: false,
  splitsCompounds: false,
  guessesWords: false,
  pruning: [],
  quantizes: false,
  likeMoses: true,
  weights: {},
  search: {},
  tuning: {},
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
  phrases: {
    maxLength: 5,
    reordering: 'hierarchical',
    reorderingBackOff: true,
    smoothing: 'kneser-ney',
    extraScores: ['seenOnce', 'seenTwice', 'agreement', 'guessed'],
    everyWord: true,
    maxTargets: 30,
    compact: true,
  },
  treebankScores: ['treebankOnly', 'treeShare', 'linkConfidence'],
  stemLengths: [4, 6],
  languageModelOrder: 5,
  wordClasses: [50, 250],
  features: [
    'class-models',
    'tag-model',
    'operation-sequence',
    'tag-operations',
    'punctuation',
    'constituents',
    'context-network',
  ],
  preorders: true,
  splitsCompounds: true,
  guessesWords: true,
  adaptsToRareWords: true,
  pruning: BEST_PRUNING,
  quantizes: true,
  likeMoses: false,
  weights: BEST_WEIGHTS,
  search: { beamSize: 14, tableLimit: 15, expectedJumpCost: 10 },
  tuning: { beamSize: 10, stiffness: 0.01, tolerance: 0.125 },
  tunesItself: true,
  memory: true,
};

/** The built-in recipes, by name. */
export const RECIPES: Readonly<Record<RecipeName, Recipe>> = { best, moses, paper };

/** A recipe by name, or one of your own, such as `{ ...RECIPES.best, preorders: false }`. */
export type RecipeChoice = RecipeName | Recipe;

export function recipeOf(choice: RecipeChoice): Recipe {
  if (typeof choice !== 'string') return choice;
  if (RECIPE_NAMES.includes(choice)) return RECIPES[choice];
  throw new UsageError(`there is no recipe "${choice}". Choose from ${RECIPE_NAMES.join(', ')}.`);
}

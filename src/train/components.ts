/** The tables and n-gram models of one translation model: the final one, or a tuning fold's. */
import { runLone, together } from '../core/executor.js';
import { concatRows, indicesWhere, type Rows, rowsOf, selectRows } from '../core/rows.js';
import { countWords, pairCount } from '../corpus/corpus.js';
import type { FeatureData } from '../decode/features/feature-types.js';
import { BASIC_FEATURES, type DecoderModel } from '../decode/model.js';
import type { FeatureInputs } from '../decode/trained-feature.js';
import { estimateLanguageModel } from '../lm/kneser-ney.js';
import { buildPhraseTable } from '../phrases/build-table.js';
import type { PairKind } from '../phrases/options.js';
import { suitsStemScores, withStemScores } from '../phrases/stem-scores.js';
import type { Job } from '../runtime/stages.js';
import { vocabularySize } from '../text/vocabulary.js';
import { GUESS_WEIGHTS, type GuesserData, LOOKALIKE_WEIGHTS } from '../translate/guesser.js';
import { guesserTask } from '../translate/train-guesser.js';
import { linkedPairsOf, startingWeights, trainOwnFeatures } from './features.js';
import type { Slice } from './held-out.js';
import type { Material, WordClasses } from './material.js';
import type { Pruning } from './pruning.js';
import type { Recipe } from './recipes.js';

export interface Components {
  readonly decoder: DecoderModel;
  readonly guesser?: GuesserData;
}

/** What a tuning fold learns from, and the rewritten source sentences that it will translate. */
interface Restriction {
  readonly pairs: Uint32Array;
  readonly sentences: Rows<Int32Array>;
}

/** Typical log probabilities of the orientations, for options that are not from the table. */
const UNSEEN_ORIENTATIONS = [-0.5, -2, -1.4, -0.5, -2, -1.4];

/** A fold's table holds the phrases of its sentences, and every single word, which guesses are made from. */
function tableRestriction({ corpus }: Material, { pairs, sentences }: Restriction) {
  const used = new Set(pairs);
  const everyWord = Array.from({ length: vocabularySize(corpus.source.vocabulary) }, (_, word) => [word]);
  return {
    leaveOut: indicesWhere(pairCount(corpus), (pair) => !used.has(pair)),
    onlyFor: concatRows(Int32Array, [sentences, rowsOf(Int32Array, everyWord)]),
  };
}

async function ngramFeatures(
  inputs: FeatureInputs,
  prune: Pruning['wordNgrams'],
  recipe: Recipe,
  job: Job,
): Promise<FeatureData[]> {
  const { target } = inputs.corpus;
  const options = { order: recipe.languageModelOrder, prune };
  const model = await job.stage('language model', { target, options }, () =>
    estimateLanguageModel(target.sentences, vocabularySize(target.vocabulary), options, job.executor),
  );
  return [{ type: 'language-model', name: 'lm', model }, ...(await trainOwnFeatures(inputs, recipe, job))];
}

export async function buildComponents(
  material: Material,
  classes: WordClasses,
  kinds: readonly PairKind[] | undefined,
  recipe: Recipe,
  job: Job,
  restriction?: Restriction,
): Promise<Components> {
  const { stage, executor, seed } = job;
  const { corpus, treebank, links } = material;
  const pruning = recipe.pruning.findLast(({ fromWords }) => corpus.target.sentences.values.length >= fromWords);
  const options = {
    ...pruning?.phrases,
    ...recipe.phrases,
    extraScores: [...(recipe.phrases.extraScores ?? []), ...(treebank ? recipe.treebankScores : [])],
    kinds: kinds ?? recipe.phrases.kinds,
    ...(restriction && tableRestriction(material, restriction)),
  };
  const inputs = { corpus, wordLinks: [links], treebank };
  const pairs = linkedPairsOf(material, restriction?.pairs);
  const stemLengths = suitsStemScores(corpus) ? recipe.stemLengths : [];
  const table = await stage('phrase table', { inputs, options, stemLengths }, async () =>
    withStemScores(
      { table: await buildPhraseTable(inputs, options, executor), corpus: pairs.corpus, stemLengths },
      executor,
    ),
  );

  const [guesser, [words, ...others]] = await together([
    recipe.guessesWords
      ? stage('unknown words', { table, target: pairs.corpus.target }, async ({ target }) =>
          runLone(guesserTask, [table, countWords(target)], executor),
        )
      : undefined,
    ngramFeatures({ ...pairs, classes, seed, prune: pruning?.featureNgrams }, pruning?.wordNgrams, recipe, job),
  ]);
  const features: FeatureData[] = [...BASIC_FEATURES, words];
  if (table.reorderingModel) {
    features.push({ type: 'reordering', fallback: recipe.phrases.reorderingBackOff ? UNSEEN_ORIENTATIONS : undefined });
  }
  features.push(...others);
  const { usesLookalikes } = recipe;
  const defaultWeights = { ...GUESS_WEIGHTS, ...(usesLookalikes && LOOKALIKE_WEIGHTS) };
  if (guesser) features.push({ type: 'extra-scores', defaultWeights });
  return {
    decoder: { table, features, weights: startingWeights(recipe), search: recipe.search },
    guesser: guesser && { ...guesser, usesLookalikes },
  };
}

/** For each slice, the components of a model that has not seen it. */
export async function buildFolds(
  material: Material,
  classes: WordClasses,
  slices: readonly Slice[],
  kinds: readonly PairKind[] | undefined,
  recipe: Recipe,
  job: Job,
): Promise<Components[]> {
  const folds: Components[] = [];
  for (const { heldOut, training } of slices) {
    const restriction = { pairs: training, sentences: selectRows(material.corpus.source.sentences, heldOut) };
    folds.push(await buildComponents(material, classes, kinds, recipe, job, restriction));
  }
  return folds;
}

/** The tables and n-gram models of one translation model: the final one, or a tuning fold's. */
import { inBackground, runLone, together } from '../core/executor.js';
import { concatRows, indicesWhere, type Rows, rowsOf, selectRows } from '../core/rows.js';
import { countWords, pairCount, selectPairs } from '../corpus/corpus.js';
import type { WordLinks } from '../corpus/links.js';
import type { FeatureData } from '../decode/features/feature-types.js';
import { operationsTask, trainOperationSequence } from '../decode/features/operation-sequence.js';
import { trainClassModel } from '../decode/features/word-classes.js';
import { BASIC_FEATURES, type DecoderModel } from '../decode/model.js';
import { estimateLanguageModel } from '../lm/kneser-ney.js';
import { buildPhraseTable } from '../phrases/build-table.js';
import type { PairKind } from '../phrases/options.js';
import type { Job } from '../runtime/stages.js';
import { vocabularySize } from '../text/vocabulary.js';
import { GUESS_WEIGHTS, type GuesserData, guesserTask } from '../translate/guesser.js';
import type { Material } from './material.js';
import type { Recipe } from './recipes.js';

export interface Components {
  readonly decoder: DecoderModel;
  readonly guesser?: GuesserData;
}

/** What a tuning fold learns from, and the rewritten source sentences that it will translate. */
export interface Restriction {
  readonly pairs: Uint32Array;
  readonly sentences: Rows<Int32Array>;
}

const CLASS_MODEL_ORDER = 7;
const OPERATION_MODEL_ORDER = 4;
/** Typical log probabilities of the orientations, for options that are not from the table. */
const UNSEEN_ORIENTATIONS = [-0.5, -2, -1.4, -0.5, -2, -1.4];

interface Thrift {
  readonly maxSingletonLength?: number;
  /** Count thresholds by order: of the word model, and of the class and operation models. */
  readonly pruneWords?: readonly number[];
  readonly prune?: readonly number[];
}

/** What is seen only once costs much memory in a large corpus, and adds little there. */
function thrift(words: number): Thrift {
  if (words < 1e6) return {};
  if (words < 5e6) return { maxSingletonLength: 3, prune: [0, 0, 0, 1] };
  return { maxSingletonLength: 2, pruneWords: [0, 0, 1], prune: [0, 0, 1, 2] };
}

/** A fold's table holds the phrases of its sentences, and every single word, which guesses are made from. */
function tableRestriction({ corpus }: Material, { pairs, sentences }: Restriction) {
  const used = new Set(pairs);
  const everyWord = Array.from({ length: vocabularySize(corpus.source.vocabulary) }, (_, word) => [word]);
  return {
    leaveOut: indicesWhere(pairCount(corpus), (pair) => !used.has(pair)),
    onlyFor: concatRows(Int32Array, [sentences, rowsOf(Int32Array, everyWord)]),
  };
}

/** The n-gram models: of words, then of word classes and of operations. */
async function ngramFeatures(
  { corpus, links, classes }: Pick<Material, 'corpus' | 'classes'> & { readonly links: WordLinks },
  { pruneWords, prune }: Thrift,
  recipe: Recipe,
  { stage, executor }: Job,
): Promise<FeatureData[]> {
  const { target } = corpus;
  const ngrams = await stage(
    'language model',
    { target, options: { order: recipe.languageModelOrder, prune: pruneWords } },
    (given) => estimateLanguageModel(target.sentences, vocabularySize(target.vocabulary), given.options, executor),
  );
  const features: FeatureData[] = [{ type: 'language-model', name: 'lm', model: ngrams }];
  const operations = recipe.operationSequence && inBackground(runLone(operationsTask, [corpus, links], executor));
  for (const [index, count] of recipe.wordClasses.entries()) {
    const model = {
      name: `classes${count}`,
      target,
      classes: classes[index],
      options: { order: CLASS_MODEL_ORDER, prune },
    };
    features.push(
      await stage('class model', model, () =>
        trainClassModel(model.name, target.sentences, model.classes, model.options, executor),
      ),
    );
  }
  if (operations) {
    features.push(
      await stage(
        'operation model',
        { corpus, links, options: { order: OPERATION_MODEL_ORDER, prune } },
        async (given) => trainOperationSequence(await operations, given.options, executor),
      ),
    );
  }
  return features;
}

export async function buildComponents(
  material: Material,
  { kinds, restriction }: { readonly kinds?: readonly PairKind[]; readonly restriction?: Restriction },
  recipe: Recipe,
  job: Job,
): Promise<Components> {
  const { stage, executor } = job;
  const { treebank, wordLinks, classes } = material;
  const limits = thrift(recipe.prunesLargeCorpora ? material.corpus.target.sentences.values.length : 0);
  const options = {
    ...recipe.phrases,
    extraScores: [...(recipe.phrases.extraScores ?? []), ...(treebank ? recipe.treebankScores : [])],
    kinds: kinds ?? recipe.phrases.kinds,
    maxSingletonLength: recipe.phrases.maxSingletonLength ?? limits.maxSingletonLength,
    ...(restriction && tableRestriction(material, restriction)),
  };
  const inputs = { corpus: material.corpus, wordLinks, treebank };
  const table = await stage('phrase table', { inputs, options }, () => buildPhraseTable(inputs, options, executor));

  const corpus = restriction ? selectPairs(material.corpus, restriction.pairs) : material.corpus;
  const links = restriction ? selectRows(wordLinks[0], restriction.pairs) : wordLinks[0];
  const [guesser, [words, ...others]] = await together([
    recipe.guessesWords
      ? stage('unknown words', { table, target: corpus.target }, async ({ target }) =>
          runLone(guesserTask, [table, countWords(target)], executor),
        )
      : undefined,
    ngramFeatures({ corpus, links, classes }, limits, recipe, job),
  ]);
  const features: FeatureData[] = [...BASIC_FEATURES, words];
  if (table.reorderingModel) {
    features.push({ type: 'reordering', fallback: recipe.phrases.reorderingBackOff ? UNSEEN_ORIENTATIONS : undefined });
  }
  features.push(...others);
  if (guesser) features.push({ type: 'extra-scores', defaultWeights: GUESS_WEIGHTS });
  return { decoder: { table, features, weights: recipe.weights, search: recipe.search }, guesser };
}

/** From the material to a tuned translation model. */
import { runLone, together } from '../core/executor.js';
import { indicesWhere, row, rowCount, selectRows } from '../core/rows.js';
import {
  decodeText,
  type EncodedText,
  evenSample,
  type ParallelCorpus,
  pairCount,
  selectPairs,
} from '../corpus/corpus.js';
import { contextNetworkTask } from '../decode/context/train.js';
import type { FeatureData } from '../decode/features/feature-types.js';
import { weightsOf } from '../decode/model.js';
import { estimateLanguageModel } from '../lm/kneser-ney.js';
import { meaningTask } from '../meaning/meaning.js';
import type { KeyManner } from '../message/access-keys.js';
import { HABIT_SAMPLE, learnHabits } from '../message/habits.js';
import { modelText } from '../message/model-text.js';
import type { PairKind } from '../phrases/options.js';
import type { Job } from '../runtime/stages.js';
import { CaseRules } from '../text/casing.js';
import { truecaserTask } from '../text/train-truecaser.js';
import { Vocabulary, vocabularySize } from '../text/vocabulary.js';
import type { TranslationModel } from '../translate/model.js';
import type { PreorderData } from '../translate/preorder.js';
import { buildComponents, type Components } from './components.js';
import { chooseSlices, type Slice } from './held-out.js';
import type { Material } from './material.js';
import type { Recipe } from './recipes.js';
import { type HeldOut, type HeldOutScores, tuneOn } from './tuning.js';

export interface SystemOptions {
  /** Default: all that the material allows. */
  readonly kinds?: readonly PairKind[];
  /** Sentences to tune the weights on. They never join the tables. */
  readonly dev?: ParallelCorpus;
  /** More target text, for a second language model. */
  readonly extraText?: EncodedText;
  /** Where the target text had its access keys, before they were taken out. */
  readonly accessKeys?: KeyManner;
}

export interface TrainedSystem {
  readonly model: TranslationModel;
  /** Absent when the weights were not tuned. */
  readonly heldOut?: HeldOutScores;
}

const EXTRA_MODEL = 'extraLm';
const SMALL_CORPUS_WORDS = 300_000;

/** A model of the extra text, less the tuning references: a text that held them would be trusted far too much. */
async function extraTextModel(
  cased: EncodedText,
  references: readonly EncodedText[],
  { order, rules }: { readonly order: number; readonly rules: CaseRules },
  job: Job,
): Promise<FeatureData> {
  const { vocabulary, sentences } = modelText(cased, rules);
  const words = new Vocabulary(vocabulary);
  const held = new Set(
    references.flatMap((text) =>
      Array.from(decodeText(modelText(text, rules)), (tokens) => tokens.map((token) => words.idOf(token)).join()),
    ),
  );
  const others = indicesWhere(rowCount(sentences), (index) => !held.has(row(sentences, index).join()));
  const inputs = { text: selectRows(sentences, others), size: vocabularySize(vocabulary), order };
  const model = await job.stage('extra language model', inputs, ({ text, size }) =>
    estimateLanguageModel(text, size, { order }, job.executor),
  );
  return { type: 'language-model', name: EXTRA_MODEL, model, vocabulary };
}

/** One network serves the final model and every fold, so it learns only from pairs that all of them may see. */
function contextNetwork(
  { corpus, wordLinks, classes }: Material,
  slices: readonly Slice[],
  job: Job,
): Promise<FeatureData> {
  const allowed = slices.map(({ training }) => new Set(training));
  const pairs = indicesWhere(pairCount(corpus), (pair) => allowed.every((set) => set.has(pair)));
  return job.stage('context network', { corpus, links: wordLinks[0], pairs, classes, seed: job.seed }, (inputs) =>
    runLone(contextNetworkTask, [inputs], job.executor),
  );
}

/** The features that the final model and every fold have in common. */
async function commonFeatures(
  material: Material,
  { dev, extraText }: SystemOptions,
  slices: readonly Slice[],
  recipe: Recipe,
  job: Job,
): Promise<FeatureData[]> {
  const features: FeatureData[] = [];
  if (recipe.punctuation) features.push({ type: 'punctuation' });
  if (recipe.constituents && material.parser) features.push({ type: 'constituents' });
  if (recipe.contextNetwork) features.push(await contextNetwork(material, slices, job));
  if (extraText) {
    const held = [...slices.map(({ heldOut }) => selectPairs(material.cased.corpus, heldOut)), ...(dev ? [dev] : [])];
    const references = held.map((pairs) => pairs.target);
    features.push(
      await extraTextModel(
        extraText,
        references,
        { order: recipe.languageModelOrder, rules: new CaseRules(material.languages.target) },
        job,
      ),
    );
  }
  return features;
}

export async function trainSystem(
  material: Material,
  options: SystemOptions,
  recipe: Recipe,
  job: Job,
): Promise<TrainedSystem> {
  const { languages, letters, segmenters, cased, parser } = material;
  const { corpus } = cased;
  const { kinds, dev, extraText } = options;
  const slices = recipe.tunesItself ? chooseSlices(corpus, dev ? pairCount(dev) : 0, job.seed) : [];
  // A large final model waits until the slices' models are gone, unless tuning needs it.
  const tunesFirst = !dev && slices.length > 0 && corpus.target.sentences.values.length > SMALL_CORPUS_WORDS;
  const buildWhole = (): Promise<Components> => buildComponents(material, { kinds }, recipe, job);
  const buildFirst = async () => {
    const folds: Components[] = [];
    for (const { heldOut, training } of slices) {
      const restriction = { pairs: training, sentences: selectRows(material.corpus.source.sentences, heldOut) };
      folds.push(await buildComponents(material, { kinds, restriction }, recipe, job));
    }
    return { folds, whole: tunesFirst ? undefined : await buildWhole() };
  };
  // The first three keep only a thread each busy.
  const [common, truecaser, meaning, { folds, whole }] = await together([
    commonFeatures(material, options, slices, recipe, job),
    job.stage('capitals', { ...cased, languages }, ({ links }) =>
      runLone(truecaserTask, [corpus.target, { text: corpus.source, links }, languages.target], job.executor),
    ),
    job.stage('names, numbers and negation', { ...cased, languages }, ({ links }) =>
      runLone(meaningTask, [corpus, links, languages], job.executor),
    ),
    buildFirst(),
  ]);

  const sample = selectPairs(corpus, evenSample(pairCount(corpus), HABIT_SAMPLE)).target;
  const habits = { ...learnHabits(decodeText(sample)), accessKeys: options.accessKeys };
  const assemble = ({ decoder, guesser }: Components, preorder?: PreorderData): TranslationModel => {
    // Until they are tuned, two language models share the weight of one.
    const half = weightsOf(decoder).lm / 2;
    const weights = { ...decoder.weights, ...(extraText && { lm: half, [EXTRA_MODEL]: half }) };
    return {
      languages,
      letters,
      segmenters,
      meaning,
      habits,
      decoder: { ...decoder, weights, features: [...decoder.features, ...common] },
      truecaser,
      compounds: material.compounds,
      syntax: parser && (recipe.constituents || preorder) ? { parser, preorder } : undefined,
      guesser,
      likeMoses: recipe.likeMoses,
    };
  };
  const tune = async () => {
    const sets: HeldOut[] = folds.splice(0).map((fold, index) => ({
      model: assemble(fold, material.preorder?.without[slices[index].group]),
      corpus: selectPairs(corpus, slices[index].heldOut),
    }));
    if (dev && whole) sets.unshift({ model: assemble(whole, material.preorder?.whole), corpus: dev });
    if (sets.length === 0) return undefined;
    return job.stage('weights', { sets, options: recipe.tuning }, () => tuneOn(sets, recipe.tuning, job));
  };

  const tuned = await tune();
  const model = assemble(whole ?? (await buildWhole()), material.preorder?.whole);
  if (!tuned) return { model };
  return { model: { ...model, decoder: { ...model.decoder, weights: tuned.weights } }, heldOut: tuned.heldOut };
}

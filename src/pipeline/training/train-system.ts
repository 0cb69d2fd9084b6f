/** From annotated text to a tuned translation model. */
import { indicesWhere, row, rowCount, selectRows } from '../../core/rows.js';
import { decodeText, type EncodedText, lowerCasedText, pairCount, selectPairs } from '../../corpus/corpus.js';
import { trainContextNetwork } from '../../decode/context/train.js';
import type { FeatureData } from '../../decode/features/feature-types.js';
import { weightsOf } from '../../decode/model.js';
import { estimateLanguageModel } from '../../lm/kneser-ney.js';
import { trainTruecaser } from '../../text/train-truecaser.js';
import { Vocabulary, vocabularySize } from '../../text/vocabulary.js';
import type { TranslationModel } from '../../translate/model.js';
import type { PreorderData } from '../../translate/preorder.js';
import type { Job } from '../stages.js';
import { buildComponents, type Restriction } from './components.js';
import { chooseSlices, type Slice } from './held-out.js';
import { type Material, prepareMaterial, type SystemInputs } from './material.js';
import type { Recipe } from './recipes.js';
import { type HeldOut, type HeldOutScores, tuneOn } from './tuning.js';

export type { SystemInputs };

export interface TrainedSystem {
  readonly model: TranslationModel;
  /** Absent when the weights were not tuned. */
  readonly heldOut?: HeldOutScores;
}

const EXTRA_MODEL = 'extraLm';

/** A model of the extra text, less the tuning references: a text that held them would be trusted far too much. */
async function extraTextModel(
  cased: EncodedText,
  references: readonly EncodedText[],
  order: number,
  job: Job,
): Promise<FeatureData> {
  const { vocabulary, sentences } = lowerCasedText(cased);
  const words = new Vocabulary(vocabulary);
  const held = new Set(
    references.flatMap((text) =>
      Array.from(decodeText(text), (tokens) => tokens.map((token) => words.idOf(token.toLowerCase())).join()),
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
    trainContextNetwork(inputs, job.reporter),
  );
}

export async function trainSystem(inputs: SystemInputs, recipe: Recipe, job: Job): Promise<TrainedSystem> {
  const { languages, corpus, alignment, syntax, kinds, dev, extraText } = inputs;
  const material = await prepareMaterial(inputs, recipe, job);
  const truecaser = await job.stage('capitals', { corpus, links: alignment.links }, ({ links }) =>
    trainTruecaser(corpus.target, { text: corpus.source, links }),
  );
  const slices = recipe.tunesItself ? chooseSlices(corpus, dev ? pairCount(dev) : 0, job.seed) : [];
  const sliceCorpora = slices.map(({ heldOut }) => selectPairs(corpus, heldOut));

  const shared: FeatureData[] = [];
  if (recipe.punctuation) shared.push({ type: 'punctuation' });
  if (recipe.constituents && syntax) shared.push({ type: 'constituents' });
  if (recipe.contextNetwork) shared.push(await contextNetwork(material, slices, job));
  if (extraText) {
    const references = [...sliceCorpora, ...(dev ? [dev] : [])].map((pairs) => pairs.target);
    shared.push(await extraTextModel(extraText, references, recipe.languageModelOrder, job));
  }
  const assemble = async (preorder?: PreorderData, restriction?: Restriction): Promise<TranslationModel> => {
    const { decoder, guesser } = await buildComponents(material, { kinds, restriction }, recipe, job);
    // Until they are tuned, two language models share the weight of one.
    const half = weightsOf(decoder).lm / 2;
    const weights = { ...decoder.weights, ...(extraText && { lm: half, [EXTRA_MODEL]: half }) };
    return {
      languages,
      decoder: { ...decoder, weights, features: [...decoder.features, ...shared] },
      truecaser,
      compounds: material.compounds,
      syntax: syntax && (recipe.constituents || preorder) ? { parser: syntax.parser, preorder } : undefined,
      guesser,
      likeMoses: recipe.likeMoses,
    };
  };

  const tune = async (given: readonly HeldOut[]) => {
    const sets = [...given];
    for (const [index, { group, heldOut, training }] of slices.entries()) {
      const restriction = { pairs: training, sentences: selectRows(material.corpus.source.sentences, heldOut) };
      sets.push({ model: await assemble(material.preorder?.without[group], restriction), corpus: sliceCorpora[index] });
    }
    if (sets.length === 0) return undefined;
    return job.stage('weights', { sets, options: recipe.tuning }, ({ options }) => tuneOn(sets, options, job));
  };

  // Where tuning does not need the final model, it goes first, so that the slices' models are gone by then.
  const tunedFirst = dev ? undefined : await tune([]);
  const model = await assemble(material.preorder?.whole);
  const tuned = dev ? await tune([{ model, corpus: dev }]) : tunedFirst;
  if (!tuned) return { model };
  return { model: { ...model, decoder: { ...model.decoder, weights: tuned.weights } }, heldOut: tuned.heldOut };
}

/** Puts trained parts together as translation models: the tuning folds' and the final one. */
import { runLone, together } from '../core/executor.js';
import type { Reporter } from '../core/reporter.js';
import {
  decodeText,
  evenSample,
  type ParallelCorpus,
  pairCount,
  SIDES,
  type Sides,
  selectPairs,
} from '../corpus/corpus.js';
import type { FeatureData } from '../decode/features/feature-types.js';
import { weightsOf } from '../decode/model.js';
import type { LoadedCorpus } from '../inputs/load-corpus.js';
import { type MeaningData, meaningTask } from '../meaning/meaning.js';
import { Negation } from '../meaning/negation.js';
import type { KeyManner } from '../message/access-keys.js';
import { HABIT_SAMPLE, learnHabits } from '../message/habits.js';
import type { Job } from '../runtime/stages.js';
import type { TranslationModel } from '../translate/model.js';
import { truecaserTask } from '../truecase/train-truecaser.js';
import type { Annotation } from './annotation-stages.js';
import type { Components } from './components.js';
import { EXTRA_MODEL } from './extra-text.js';
import type { Slice } from './held-out.js';
import type { Material } from './material.js';
import { quantizeModel } from './quantize.js';
import type { Recipe } from './recipes.js';
import { type TuneResult, tuneOn } from './tuning.js';
import type { UnifiedCorpus } from './unify-spelling.js';

/** What is learnt from the corpus as it was written. */
export type TextModels = Pick<TranslationModel, 'truecaser' | 'meaning' | 'habits'>;

/** The guard and its warnings need both languages' negators, so without them silence would pass for safety. */
function noteUnknownNegation(languages: Sides<string>, { negation }: MeaningData, reporter: Reporter): void {
  const unknown = SIDES.filter((side) => !new Negation(languages[side], negation?.[side]).isKnown);
  if (unknown.length === 0) return;
  const named = unknown.map((side) => languages[side]).join(' or ');
  reporter.note(`No mark of negation was found for ${named}: a translation may lose or add a "not" with no warning.`);
}

export async function trainTextModels(
  { corpus, languages }: LoadedCorpus,
  { alignment: { links } }: Annotation,
  accessKeys: KeyManner | undefined,
  { stage, executor, reporter }: Job,
): Promise<TextModels> {
  const inputs = { corpus, links, languages };
  const [truecaser, meaning] = await together([
    stage('capitals', inputs, () =>
      runLone(truecaserTask, [corpus.target, { text: corpus.source, links }, languages.target], executor),
    ),
    stage('names, numbers and negation', inputs, () => runLone(meaningTask, [corpus, links, languages], executor)),
  ]);
  noteUnknownNegation(languages, meaning, reporter);
  const sample = selectPairs(corpus, evenSample(pairCount(corpus), HABIT_SAMPLE)).target;
  return { truecaser, meaning, habits: { ...learnHabits(decodeText(sample)), accessKeys } };
}

/** What the final model and every fold have in common. */
export interface CommonParts extends Pick<Material, 'parser' | 'preorder'> {
  readonly fields: Omit<TranslationModel, 'decoder'>;
  readonly features: readonly FeatureData[];
  readonly hasExtraModel: boolean;
}

export function commonParts(
  { languages, letters, segmenters, sourceRespelling }: UnifiedCorpus,
  { compounds, parser, preorder }: Material,
  textModels: TextModels,
  features: readonly FeatureData[],
  extraModel: FeatureData | undefined,
  { likeMoses }: Recipe,
): CommonParts {
  return {
    fields: { languages, letters, segmenters, ...textModels, compounds, sourceRespelling, likeMoses },
    features: extraModel ? [...features, extraModel] : features,
    hasExtraModel: extraModel !== undefined,
    parser,
    preorder,
  };
}

function untunedModel(
  { fields, features, hasExtraModel, parser, preorder: preorderModels }: CommonParts,
  { decoder, guesser }: Components,
  preorder = preorderModels?.whole,
): TranslationModel {
  // Until they are tuned, two language models share the weight of one.
  const half = weightsOf(decoder).lm / 2;
  const weights = { ...decoder.weights, ...(hasExtraModel && { lm: half, [EXTRA_MODEL]: half }) };
  return {
    ...fields,
    decoder: { ...decoder, weights, features: [...decoder.features, ...features] },
    syntax: parser && { parser, preorder },
    guesser,
  };
}

/** One set of weights for the pairs in `dev` and for every slice. Undefined if there are neither. */
export async function tuneSystem(
  common: CommonParts,
  folds: readonly Components[],
  slices: readonly Slice[],
  { corpus }: LoadedCorpus,
  whole: Components | undefined,
  dev: ParallelCorpus | undefined,
  { tuning }: Recipe,
  job: Job,
): Promise<TuneResult | undefined> {
  const sets = slices.map(({ group, heldOut }, index) => ({
    model: untunedModel(common, folds[index], common.preorder?.without[group]),
    corpus: selectPairs(corpus, heldOut),
  }));
  if (dev && whole) sets.unshift({ model: untunedModel(common, whole), corpus: dev });
  return sets.length > 0 ? job.stage('weights', { sets, tuning }, () => tuneOn(sets, tuning, job)) : undefined;
}

export function assembleModel(
  common: CommonParts,
  components: Components,
  tuned: TuneResult | undefined,
  { quantizes }: Recipe,
): TranslationModel {
  const exact = untunedModel(common, components);
  const model = quantizes ? quantizeModel(exact) : exact;
  return tuned ? { ...model, decoder: { ...model.decoder, weights: tuned.weights } } : model;
}

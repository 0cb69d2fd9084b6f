/** Training, from a corpus that has been read to a tuned model. */
import { runLone } from '../core/executor.js';
import type { EncodedText, ParallelCorpus } from '../corpus/corpus.js';
import type { FeatureData } from '../decode/features/feature-types.js';
import { type MemoryData, type MemoryInputs, memoryTask } from '../memory/trained-memory.js';
import type { KeyManner } from '../message/access-keys.js';
import type { PairKind } from '../phrases/options.js';
import { runStages, type Stage, stagesOver } from '../runtime/stage-runner.js';
import type { Job } from '../runtime/stages.js';
import { withCorrections } from '../store/corrections-file.js';
import type { TranslationModel } from '../translate/model.js';
import type { ParallelTreebank } from '../treebank/treebank.js';
import {
  type Alignment,
  type Annotation,
  annotationOf,
  type ParsedText,
  parsingStage,
  treebankWithSyntax,
  wordLinksStage,
} from './annotation-stages.js';
import {
  assembleModel,
  type CommonParts,
  commonParts,
  type TextModels,
  trainTextModels,
  tuneSystem,
} from './assembly.js';
import { buildComponents, buildFolds, type Components } from './components.js';
import { extraTextModel } from './extra-text.js';
import { readsTrees, trainSharedFeatures } from './features.js';
import { chooseSlices, type Slice } from './held-out.js';
import { clusterTargetWords, type Material, modelCorpusOf, prepareMaterial, type WordClasses } from './material.js';
import { adaptRecipe } from './rare-word-recipe.js';
import type { Recipe } from './recipes.js';
import type { TrainingCorpus } from './training-corpus.js';
import type { TuneResult } from './tuning.js';
import { type UnifiedCorpus, unifySpelling } from './unify-spelling.js';

/** What training starts from. */
interface Inputs {
  readonly recipe: Recipe;
  readonly training: TrainingCorpus;
  /** The folder whose corrections apply to the treebank. */
  readonly folder: string;
  /** Sentences to tune the weights on. They never join the tables. */
  readonly dev: ParallelCorpus | undefined;
  /** More target text, for a second language model. */
  readonly extraText: EncodedText | undefined;
  /** Default: all that the material allows. */
  readonly kinds: readonly PairKind[] | undefined;
  /** Where the target text had its access keys, before they were taken out. */
  readonly accessKeys: KeyManner | undefined;
  readonly writtenPairs: MemoryInputs;
}

/** The inputs, and the result of each stage. */
export interface TrainingValues extends Inputs {
  readonly memory: MemoryData | undefined;
  readonly unified: UnifiedCorpus;
  readonly modelCorpus: ParallelCorpus;
  readonly classes: WordClasses;
  readonly alignment: Alignment;
  readonly syntax: ParsedText | undefined;
  readonly builtTreebank: ParallelTreebank | undefined;
  readonly treebank: ParallelTreebank | undefined;
  readonly annotation: Annotation;
  readonly textModels: TextModels;
  readonly material: Material;
  readonly slices: readonly Slice[];
  readonly sharedFeatures: readonly FeatureData[];
  readonly extraModel: FeatureData | undefined;
  readonly folds: readonly Components[];
  readonly common: CommonParts;
  readonly devComponents: Components | undefined;
  readonly tuned: TuneResult | undefined;
  readonly components: Components;
  readonly model: TranslationModel;
  /** For a caller's own stage, which writes results away before they are let go. */
  readonly stored: unknown;
}

export const trainingStage = stagesOver<TrainingValues>();
const stage = trainingStage;

const BACKGROUND = { inBackground: true };
const usesTreebank = ({ recipe }: Partial<Inputs>): boolean => Boolean(recipe?.usesTreebank);

const STAGES = [
  stage('memory', ['writtenPairs'], (pairs, job) => runLone(memoryTask, [pairs], job.executor), {
    ...BACKGROUND,
    when: ({ writtenPairs }) => writtenPairs,
  }),
  stage('unified', ['training', 'dev', 'recipe'], unifySpelling),
  stage('modelCorpus', ['unified', 'recipe'], modelCorpusOf),
  stage('classes', ['modelCorpus', 'recipe'], clusterTargetWords, BACKGROUND),

  stage('alignment', ['training', 'recipe'], wordLinksStage),
  stage('syntax', ['training', 'recipe'], (training, recipe, job) => parsingStage('source', training, recipe, job), {
    when: ({ recipe }) => recipe?.usesTreebank && readsTrees(recipe),
  }),
  stage('builtTreebank', ['training', 'alignment', 'syntax', 'recipe'], treebankWithSyntax, { when: usesTreebank }),
  stage(
    'treebank',
    ['builtTreebank', 'folder'],
    (built, path, job) => built && withCorrections(built, path, job.reporter),
  ),
  stage('annotation', ['alignment', 'syntax', 'treebank'], annotationOf),
  stage('material', ['unified', 'modelCorpus', 'annotation', 'recipe'], prepareMaterial),

  stage('slices', ['training', 'dev', 'recipe'], chooseSlices),
  stage('textModels', ['unified', 'annotation', 'accessKeys'], trainTextModels, BACKGROUND),
  stage('sharedFeatures', ['material', 'classes', 'slices', 'recipe'], trainSharedFeatures, BACKGROUND),
  stage('extraModel', ['extraText', 'training', 'dev', 'slices', 'recipe'], extraTextModel),
  stage('folds', ['material', 'classes', 'slices', 'kinds', 'recipe'], buildFolds),
  stage('common', ['unified', 'material', 'textModels', 'sharedFeatures', 'extraModel', 'recipe'], commonParts),

  // Tuning waits for the final model's components only if there are pairs that they have not seen.
  stage('devComponents', ['components'], (components) => components, { when: ({ dev }) => dev }),
  stage('tuned', ['common', 'folds', 'slices', 'unified', 'devComponents', 'dev', 'recipe'], tuneSystem),
  stage('components', ['material', 'classes', 'kinds', 'recipe'], buildComponents),
  stage('model', ['common', 'components', 'tuned', 'recipe'], assembleModel),
];

/** Target words from which the final model is built only once the folds' models are gone. */
const LARGE_CORPUS = 300_000;

/** Runs the stages that lead from `values`, which it uses up, to the `wanted` ones. */
export function runTraining<Wanted extends keyof TrainingValues>(
  values: Partial<Omit<TrainingValues, 'recipe'>> & { recipe: Recipe } & Pick<Inputs, 'training'>,
  wanted: readonly Wanted[],
  job: Job,
  ownStages: readonly Stage<TrainingValues>[] = [],
): Promise<Pick<TrainingValues, Wanted>> {
  const { training, dev } = values;
  const recipe = adaptRecipe(values.recipe, training, dev !== undefined);
  values.recipe = recipe;
  const savesMemory = recipe.tunesItself && !dev && training.corpus.target.sentences.values.length > LARGE_CORPUS;
  return runStages<TrainingValues, Wanted>({ stages: [...ownStages, ...STAGES], wanted, savesMemory }, values, job);
}

import { InputError, UsageError } from '../core/errors.js';
import { pairCount } from '../corpus/corpus.js';
import { readGlossary } from '../inputs/glossary.js';
import { type CorpusInput, tokenizingLike } from '../inputs/load-corpus.js';
import { loadText } from '../inputs/load-text.js';
import type { Runtime } from '../runtime/runtime.js';
import type { Job } from '../runtime/stages.js';
import { withCorrections } from '../store/corrections-file.js';
import { type FolderJob, part, writeFolder } from '../store/folder-writer.js';
import { ALIGNER_FORMAT, PAIRS_FORMAT, TREEBANK_FORMAT } from '../store/formats.js';
import { modelParts } from '../store/model-folder.js';
import { parsingStage, treebankStages, wordLinksStage } from '../train/annotation-stages.js';
import { type Annotation, prepareMaterial } from '../train/material.js';
import { type Recipe, type RecipeChoice, recipeOf } from '../train/recipes.js';
import { type TrainedSystem, trainSystem } from '../train/train-system.js';
import type { TrainingCorpus } from '../train/training-corpus.js';
import { readTrainingInputs, type TrainingRequest } from '../train/training-inputs.js';
import { loadTuningCorpus, warnOfSeen } from '../train/tuning-corpus.js';

export interface TrainRequest extends TrainingRequest {
  /** The model folder to write. */
  readonly out: string;
  /** Default: `best`. */
  readonly recipe?: RecipeChoice;
  /** Pairs to tune the weights on. They never join the tables or the language models. */
  readonly dev?: CorpusInput;
  /** Files of more target-language text, one sentence a line. */
  readonly lmText?: readonly string[];
  /** A file of terms that translations must use. */
  readonly glossary?: string;
}

export interface TrainResult extends TrainedSystem {
  /** The sentence pairs that the model learnt from. */
  readonly pairs: number;
}

/** Without `store`, the treebank is not kept. */
type TrainingJob = Job & Partial<FolderJob>;

async function annotate(
  training: TrainingCorpus,
  request: TrainRequest,
  recipe: Recipe,
  job: TrainingJob,
): Promise<Annotation> {
  const { languages, letters, corpus, origins, givenTrees, givenTreebank } = training;
  const { aligner, ...alignment } = await wordLinksStage(training, recipe, job);
  if (aligner) job.store?.(part(ALIGNER_FORMAT, { ...aligner, languages }));
  if (!recipe.usesTreebank) {
    job.store?.(part(PAIRS_FORMAT, { languages, letters, corpus, origins, wordLinks: alignment.links }));
    return { alignment };
  }
  const parses = recipe.preorders || recipe.constituents;
  const syntax = parses ? await parsingStage('source', training, request, recipe, job) : undefined;
  // Beside a given treebank, only the other pairs' trees are wanted.
  const source = givenTrees.source ?? (givenTreebank ? undefined : syntax?.trees);
  const parsed = { ...training, givenTrees: { ...givenTrees, source } };
  const built = await treebankStages(parsed, alignment, request, recipe, job);
  job.store?.(part(TREEBANK_FORMAT, built));
  return { alignment, syntax, treebank: await withCorrections(built, request.out, job.reporter) };
}

/** The whole of training, short of writing the folder. */
export async function trainStages(request: TrainRequest, job: TrainingJob) {
  const { encoding, tokenized = false, lmText = [] } = request;
  const { reporter } = job;
  const recipe = recipeOf(request.recipe ?? 'best');
  const usesTreebank = Boolean(request.treebank ?? recipe.usesTreebank);
  const { sourceTrees, targetTrees, sourceParser, targetParser, scorer } = request;
  if (!usesTreebank && (sourceTrees ?? targetTrees ?? sourceParser ?? targetParser ?? scorer)) {
    throw new UsageError(
      'trees, parsers and scorers are not used with --no-treebank or --recipe moses. Leave one or the other out.',
    );
  }
  const { training, memory, accessKeys } = await readTrainingInputs(request, recipe, job, recipe.memory);
  const { languages, corpus } = training;
  const dev = request.dev ? await loadTuningCorpus({ ...request, inputs: [request.dev] }, training, job) : undefined;
  if (dev) warnOfSeen(dev, corpus, job);
  const glossary = request.glossary
    ? await readGlossary(request.glossary, { languages, encoding, reporter })
    : undefined;
  const extraText =
    lmText.length > 0
      ? await loadText(
          {
            files: lmText,
            language: languages.target,
            tokenized,
            encoding,
            ...tokenizingLike(training),
            segmenter: training.segmenters?.target,
          },
          job,
        )
      : undefined;
  if (extraText?.sentences.values.length === 0)
    throw new InputError('there is no text here.', { file: lmText.join(', ') });

  const material = await prepareMaterial(
    training,
    annotate(training, request, { ...recipe, usesTreebank }, job),
    recipe,
    job,
  );
  const system = await trainSystem(material, { dev, extraText, accessKeys }, recipe, job);
  if (recipe.tunesItself && !system.heldOut) {
    reporter.note('There are too few pairs to tune on, so the weights stay at their defaults.');
  }
  const added = dev && system.heldOut ? system.heldOut.sentences - pairCount(dev) : 0;
  if (added > 0) reporter.note(`The pairs to tune on are few, so ${added} from the corpus were held out as well.`);

  const result = {
    model: { ...system.model, glossary, memory: await memory },
    heldOut: system.heldOut,
    pairs: pairCount(corpus),
  };
  return {
    result,
    languages,
    facts: { recipe: recipe.name, tokenized, pairs: result.pairs, heldOut: result.heldOut },
    parts: modelParts(result.model),
  };
}

/** Trains a model into `request.out`. An earlier model there stays whole until this one is, and a rerun resumes. */
export async function train(request: TrainRequest, runtime: Runtime): Promise<TrainResult> {
  return (await writeFolder(request.out, 'model', runtime, (job) => trainStages(request, job))).result;
}

import { InputError, UsageError } from '../core/errors.js';
import { type EncodedText, pairCount } from '../corpus/corpus.js';
import { readGlossary } from '../inputs/glossary.js';
import { type CorpusInput, tokenizingLike } from '../inputs/load-corpus.js';
import { loadText } from '../inputs/load-text.js';
import { measureRoom, type Room } from '../runtime/machine.js';
import type { Runtime } from '../runtime/runtime.js';
import type { Job } from '../runtime/stages.js';
import { type FolderJob, writeFolder } from '../store/folder-writer.js';
import { ALIGNER_FORMAT, PAIRS_FORMAT, TREEBANK_FORMAT } from '../store/formats.js';
import { storeModel } from '../store/model-folder.js';
import { CapacityGuard } from '../train/capacity.js';
import { type Recipe, type RecipeChoice, recipeOf } from '../train/recipes.js';
import { runTraining, trainingStage } from '../train/stages.js';
import type { TrainingCorpus } from '../train/training-corpus.js';
import { readTrainingInputs, type TrainingRequest } from '../train/training-inputs.js';
import type { HeldOutScores } from '../train/tuning.js';
import { loadTuningCorpus, warnOfSeen } from '../train/tuning-corpus.js';
import type { TranslationModel } from '../translate/model.js';

/** The options of `twinbank train`. */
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
  /** Gigabytes of memory that training may need without being refused. Default: the machine's or the container's. */
  readonly maxMemory?: number;
}

/** The model that `train` wrote, with its scores on held-out sentences. */
export interface TrainResult {
  readonly model: TranslationModel;
  /** Absent when the weights were not tuned. */
  readonly heldOut?: HeldOutScores;
  /** The sentence pairs that the model learnt from. */
  readonly pairs: number;
}

function recipeFor(request: TrainRequest): Recipe {
  const recipe = recipeOf(request.recipe ?? 'best');
  const usesTreebank = Boolean(request.treebank ?? recipe.usesTreebank);
  const { sourceTrees, targetTrees, sourceParser, targetParser, scorer } = request;
  if (!usesTreebank && (sourceTrees ?? targetTrees ?? sourceParser ?? targetParser ?? scorer)) {
    throw new UsageError(
      'trees, parsers and scorers are not used with --no-treebank or --recipe moses. Leave one or the other out.',
    );
  }
  return { ...recipe, usesTreebank };
}

async function loadExtraText(
  request: TrainRequest,
  training: TrainingCorpus,
  job: Job,
): Promise<EncodedText | undefined> {
  const { encoding, tokenized = false, lmText: files = [] } = request;
  if (files.length === 0) return undefined;
  const language = training.languages.target;
  const segmenter = training.segmenters?.target;
  const text = await loadText({ files, language, tokenized, encoding, segmenter, ...tokenizingLike(training) }, job);
  if (text.sentences.values.length === 0) throw new InputError('there is no text here.', { file: files.join(', ') });
  return text;
}

function roomFor({ out, maxMemory }: TrainRequest): Room {
  const room = measureRoom(out);
  return maxMemory === undefined ? room : { ...room, memory: maxMemory * 2 ** 30 };
}

/** Reads every input, so that a fault in any stops the run before the work begins. */
async function readInputs(request: TrainRequest, job: Job) {
  const recipe = recipeFor(request);
  const guard = new CapacityGuard(recipe, roomFor(request), job.threads ?? 1);
  const { training, writtenPairs, accessKeys } = await readTrainingInputs(request, recipe, job, {
    wantsMemory: recipe.memory,
    onShard: (shard) => guard.addPairs(shard),
  });
  const dev = request.dev ? await loadTuningCorpus({ ...request, inputs: [request.dev] }, training, job) : undefined;
  if (dev) warnOfSeen(dev, training.corpus, job);
  const reading = { languages: training.languages, encoding: request.encoding, reporter: job.reporter };
  const glossary = request.glossary ? await readGlossary(request.glossary, reading) : undefined;
  const extraText = await loadExtraText(request, training, job);
  guard.confirm(training.corpus, extraText, job.reporter);
  return {
    recipe,
    training,
    writtenPairs,
    accessKeys,
    dev,
    glossary,
    extraText,
    kinds: undefined,
    folder: request.out,
  };
}

/** Writes the parts that are ready early, so that they need not stay in memory. */
const storingStage = (store: FolderJob['store'] | undefined) =>
  trainingStage('stored', ['training', 'alignment', 'builtTreebank'], (training, { aligner, links }, treebank) => {
    const { languages, letters, segmenters, corpus, origins } = training;
    if (aligner) store?.(ALIGNER_FORMAT, { ...aligner, languages });
    if (treebank) store?.(TREEBANK_FORMAT, treebank);
    else store?.(PAIRS_FORMAT, { languages, letters, segmenters, corpus, origins, wordLinks: links });
  });

/** The whole of training, short of writing the folder. Without `job.store`, only the model is kept. */
export async function trainStages(request: TrainRequest, job: Job & Partial<FolderJob>) {
  const inputs = await readInputs(request, job);
  const { recipe, dev, glossary } = inputs;
  const pairs = pairCount(inputs.training.corpus);
  const wanted = ['stored', 'model', 'tuned', 'memory'] as const;
  const { model: decoding, tuned, memory } = await runTraining(inputs, wanted, job, [storingStage(job.store)]);

  const heldOut = tuned?.heldOut;
  if (recipe.tunesItself && !heldOut) {
    job.reporter.note('There are too few pairs to tune on, so the weights stay at their defaults.');
  }
  const added = dev && heldOut ? heldOut.sentences - pairCount(dev) : 0;
  if (added > 0) job.reporter.note(`The pairs to tune on are few, so ${added} from the corpus were held out as well.`);
  const model = { ...decoding, glossary, memory };
  if (job.store) storeModel(job.store, model);
  return {
    result: { model, heldOut, pairs },
    languages: model.languages,
    facts: { recipe: recipe.name, tokenized: request.tokenized ?? false, pairs, heldOut },
  };
}

/** Trains a model into `request.out`. An earlier model there stays whole until this one is, and a rerun resumes. */
export async function train(request: TrainRequest, runtime: Runtime): Promise<TrainResult> {
  return (await writeFolder(request.out, 'model', runtime, (job) => trainStages(request, job))).result;
}

import { pairCount } from '../corpus/corpus.js';
import type { CorpusRequest } from '../inputs/load-corpus.js';
import type { Runtime } from '../runtime/runtime.js';
import { type Job, unsavedStage } from '../runtime/stages.js';
import { withCorrections } from '../store/corrections-file.js';
import { part, writeFolder } from '../store/folder-writer.js';
import { TREEBANK_FORMAT } from '../store/formats.js';
import { treebankStages, wordLinksStage } from '../train/annotation-stages.js';
import { type RecipeName, recipeOf } from '../train/recipes.js';
import type { AnnotationRequest } from '../train/training-corpus.js';
import { readTrainingInputs } from '../train/training-inputs.js';
import type { ParallelTreebank } from '../treebank/treebank.js';

/** The options of `twinbank treebank`. */
export interface TreebankRequest extends CorpusRequest, AnnotationRequest {
  /** Default: `best`. */
  readonly recipe?: RecipeName;
  /** The folder to write. Without one, the treebank is only returned. */
  readonly out?: string;
}

async function runStages(request: TreebankRequest, job: Job): Promise<ParallelTreebank> {
  const recipe = { ...recipeOf(request.recipe ?? 'best'), keepsTreeWords: true };
  const { training } = await readTrainingInputs(request, recipe, job);
  return treebankStages(training, await wordLinksStage(training, recipe, job), recipe, job);
}

/** Parses a corpus and links its subtrees. Corrections that the folder already holds are kept, and applied. */
export async function buildTreebank(request: TreebankRequest, runtime: Runtime): Promise<ParallelTreebank> {
  const { out, recipe = 'best' } = request;
  if (out === undefined) return runStages(request, { ...runtime, stage: unsavedStage });
  const { treebank } = await writeFolder(out, 'treebank', runtime, async (job) => {
    const built = await runStages(request, job);
    const facts = { recipe, pairs: pairCount(built.corpus), treeLinks: built.treeLinks.confidence.length };
    return { treebank: built, languages: built.languages, facts, parts: [part(TREEBANK_FORMAT, built)] };
  });
  return withCorrections(treebank, out, runtime.reporter);
}

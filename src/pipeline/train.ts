import { pairCount } from '../corpus/corpus.js';
import { withCorrections } from './corrections-file.js';
import { part, writeFolder } from './folder-writer.js';
import { type CorpusRequest, loadCorpus } from './load-corpus.js';
import { MODEL_FORMAT } from './model-folder.js';
import { RECIPES, type RecipeName } from './recipes.js';
import type { Runtime } from './runtime.js';
import { type TrainedSystem, trainSystem } from './system/train-system.js';
import { type AnnotationRequest, trainingCorpus, treebankStages, wordLinksStage } from './training-data.js';
import { TREEBANK_FORMAT } from './treebank-folder.js';

export interface TrainRequest extends CorpusRequest, AnnotationRequest {
  readonly out: string;
  readonly recipe?: RecipeName;
  readonly treebank?: string | false;
}

export function train(request: TrainRequest, runtime: Runtime): Promise<TrainedSystem> {
  const recipe = RECIPES[request.recipe ?? 'best'];
  return writeFolder(request.out, 'model', runtime, async (job) => {
    const training = await trainingCorpus(await loadCorpus(request, job), request, recipe, job);
    const alignment = await wordLinksStage(training, recipe, job);
    const built =
      recipe.usesTreebank && request.treebank !== false
        ? await treebankStages(training, alignment, request, recipe, job)
        : undefined;
    const treebank = built && (await withCorrections(built, request.out, job.reporter));
    const system = await trainSystem({ ...training, alignment, treebank }, recipe, job);
    const parts = [part(MODEL_FORMAT, system.model), ...(built ? [part(TREEBANK_FORMAT, built)] : [])];
    const facts = { recipe: recipe.name, tokenized: request.tokenized ?? false, pairs: pairCount(training.corpus) };
    return { ...system, languages: training.languages, facts, parts };
  });
}

import { UsageError } from '../core/errors.js';
import { together } from '../core/executor.js';
import type { CorpusRequest } from '../inputs/load-corpus.js';
import type { Runtime } from '../runtime/runtime.js';
import { copyCorrections } from '../store/corrections-file.js';
import { hasPart, loadPart, openFolder } from '../store/folder.js';
import { writeFolder } from '../store/folder-writer.js';
import { ALIGNER_FORMAT, PAIRS_FORMAT, TREEBANK_FORMAT } from '../store/formats.js';
import { copyLearntPairs } from '../store/learnt-file.js';
import { isMosesConfig, loadModel, storeModel } from '../store/model-folder.js';
import { type TuneResult, tuneOn } from '../train/tuning.js';
import { loadTuningCorpus } from '../train/tuning-corpus.js';

/** The corpus is the sentences to tune on, which the model must not have been trained on. */
export interface TuneRequest extends CorpusRequest {
  /** A model folder or a moses.ini. */
  readonly model: string;
  /** The model folder to write; it may be `model` itself. */
  readonly out: string;
  /** The most times that the sentences are translated. */
  readonly rounds?: number;
}

/** Sets a model's weights on held-out sentences, and writes it to `request.out`. */
export async function tuneModel(request: TuneRequest, runtime: Runtime): Promise<TuneResult> {
  const { model: path, out, rounds, tokenized = false } = request;
  const folder = isMosesConfig(path) ? undefined : await openFolder(path);
  if (!folder && !(request.from && request.to))
    throw new UsageError('a moses.ini names no languages. Give --from and --to.');
  const { result } = await writeFolder(out, 'model', runtime, async (job) => {
    const model = await loadModel(path, { ...request, executor: job.executor });
    const { languages } = model;
    const corpus = await loadTuningCorpus(request, model, job);
    const { weights, heldOut } = await tuneOn([{ model, corpus }], { rounds }, job);
    storeModel(job.store, { ...model, decoder: { ...model.decoder, weights } });
    for (const format of [ALIGNER_FORMAT, PAIRS_FORMAT, TREEBANK_FORMAT]) {
      if (folder && hasPart(folder, format)) job.store(format, await loadPart<unknown>(folder, format));
    }
    return { result: { weights, heldOut }, languages, facts: { tokenized, ...folder?.facts, heldOut } };
  });
  if (folder) await together([copyLearntPairs(path, out, folder.languages), copyCorrections(path, out)]);
  return result;
}

/** Reads and checks the pairs that the user gives to tune on. */
import { InputError } from '../core/errors.js';
import { type ParallelCorpus, pairCount, selectPairs } from '../corpus/corpus.js';
import { filterPairs } from '../corpus/filter.js';
import { seenSentences } from '../corpus/seen-sentences.js';
import { type CorpusRequest, type LoadedCorpus, loadCorpus, tokenizingLike } from '../inputs/load-corpus.js';
import type { Runtime } from '../runtime/runtime.js';
import { warnOfSlips } from './slipped-pairs.js';

/** The usable pairs of a tuning corpus, which is read as the main one was. */
export async function loadTuningCorpus(
  request: CorpusRequest,
  main: Pick<LoadedCorpus, 'languages' | 'letters' | 'segmenters'>,
  job: Runtime,
): Promise<ParallelCorpus> {
  const { source: from, target: to } = main.languages;
  const { corpus, origins } = await loadCorpus(
    { ...request, ...tokenizingLike(main), segmenters: main.segmenters, from, to, asMessages: true },
    job,
  );
  const { kept, summary } = filterPairs(corpus);
  if (kept.length === 0) throw new InputError(`the corpus to tune on has no usable pair. ${summary}`);
  if (kept.length < pairCount(corpus)) job.reporter.warn(`For tuning: ${summary}`);
  await warnOfSlips({ corpus, origins }, job);
  return selectPairs(corpus, kept);
}

/** Any two corpora share a few stock phrases, so only a larger share is worth a warning. */
const MOST_SEEN_SHARE = 0.2;

export function warnOfSeen(dev: ParallelCorpus, corpus: ParallelCorpus, { reporter }: Runtime): void {
  const seen = seenSentences(dev.source, corpus.source).length;
  if (seen <= MOST_SEEN_SHARE * pairCount(dev)) return;
  const fact = `${seen} of the ${pairCount(dev)} sentences to tune on also occur in the corpus`;
  reporter.warn(`${fact}, which misleads the tuning and raises its scores. Take them out of the corpus.`);
}

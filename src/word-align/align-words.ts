import { sharedArray } from '../core/arrays.js';
import { collect, type Executor } from '../core/executor.js';
import { concatRows } from '../core/rows.js';
import { mapSides, mapWords, type ParallelCorpus, type Sides } from '../corpus/corpus.js';
import { vocabularySize } from '../text/vocabulary.js';
import type { WordAlignment } from './alignment.js';
import { countTask } from './count-task.js';
import { JUMP_VALUES } from './jumps.js';
import { type LinkChoice, linkTask } from './link-task.js';
import { type AlignmentCounts, estimateModel } from './model.js';
import { addPairCounts, type PairCounts, PairCountsBuilder } from './pair-counts.js';
import { type AlignmentMethod, SETTINGS, X } from './settings.js';
import { cutShards } from './shard.js';
import { type AlignerWords, describeWords, foldCase } from './word-traits.js';

export interface WordAlignOptions {
  /** Default: `agreement`. */
  readonly method?: AlignmentMethod;
  /** Default: `posterior` for the agreement method, `grow-diag-final-and` for the classical one. */
  readonly heuristic?: LinkChoice;
}

export interface WordAlignerData {
  readonly method: AlignmentMethod;
  readonly words: Sides<AlignerWords>;
  readonly counts: AlignmentCounts;
}

function concatValues(parts: readonly Float32Array[]): Float32Array {
  const all = sharedArray(
    Float32Array,
    parts.reduce((sum, part) => sum + part.length, 0),
  );
  let at = 0;
  for (const part of parts) {
    all.set(part, at);
    at += part.length;
  }
  return all;
}

export async function alignWords(
  corpus: ParallelCorpus,
  options: WordAlignOptions,
  executor: Executor,
): Promise<WordAlignment & { aligner: WordAlignerData }> {
  const { method = 'agreement', heuristic = method === 'agreement' ? 'posterior' : 'grow-diag-final-and' } = options;
  const settings = { ...SETTINGS[method], ...X };
  const folded = mapSides(corpus, (text) => mapWords(text, foldCase));
  const words = mapSides(folded, ({ vocabulary, sentences }) => {
    const frequencies = new Uint32Array(vocabularySize(vocabulary));
    for (const word of sentences.values) frequencies[word]++;
    return { vocabulary, frequencies };
  });
  const traits = mapSides(words, describeWords);
  const { shards, cells } = cutShards(mapSides(folded, (text) => text.sentences));
  const zero = (): AlignmentCounts => ({
    pairs: new PairCountsBuilder(0).build(),
    nulls: mapSides(traits, (side) => new Float32Array(side.stems.length)),
    jumps: mapSides(traits, () => new Float64Array(JUMP_VALUES)),
  });
  let counts = zero();
  const rounds = settings.model1Rounds + settings.hmmRounds;
  for (let index = 0; index < rounds; index++) {
    const hmm = index >= settings.model1Rounds;
    const model = estimateModel(counts, traits, settings, index > settings.model1Rounds);
    const every = hmm ? 1 : Math.ceil(cells / (X.sample ?? 2e7));
    const parts: PairCounts[] = [];
    const sum = zero();
    for await (const part of executor.map(
      countTask,
      { model, hmm, index },
      shards.filter((_, at) => (at + index * (X.rot ?? 0)) % every === 0),
      `round ${index + 1} of ${rounds}`,
    )) {
      parts.push(part.pairs);
      for (const side of ['source', 'target'] as const) {
        for (let at = 0; at < part.nulls[side].length; at++) sum.nulls[side][at] += part.nulls[side][at];
        for (let at = 0; at < JUMP_VALUES; at++) sum.jumps[side][at] += part.jumps[side][at];
      }
    }
    counts = { ...sum, pairs: addPairCounts(parts, traits.source.byStem, traits.target.stems.length) };
    if (X.verbose) Reflect.get(globalThis, 'log')(index, counts.pairs.targets.length);
  }
  const model = estimateModel(counts, traits, settings, true);
  const parts = await collect(executor.map(linkTask, { model, heuristic }, X.dump ? shards.slice(0, 1) : shards));
  const joined = (pick: (part: WordAlignment) => WordAlignment['links']) => concatRows(Uint32Array, parts.map(pick));
  return {
    links: joined((part) => part.links),
    byTarget: joined((part) => part.byTarget),
    bySource: joined((part) => part.bySource),
    posteriors: {
      links: joined((part) => part.posteriors.links),
      probabilities: concatValues(parts.map((part) => part.posteriors.probabilities)),
    },
    scores: concatValues(parts.map((part) => part.scores)),
    aligner: { method, words, counts },
  };
}

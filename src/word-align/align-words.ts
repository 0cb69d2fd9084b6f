/**
 * Word alignment by IBM Model 1 and then an HMM, in both directions at once. Each round of EM maps one model over
 * every shard and adds up the counts, so threads and clusters give the same result as one process.
 */

import { Column } from '../core/columns.js';
import { type DiskArray, diskOf } from '../core/disk-array.js';
import type { Executor } from '../core/executor.js';
import { RowsBuilder, rowCount } from '../core/rows.js';
import {
  countWords,
  lowerCasedText,
  mapSides,
  type ParallelCorpus,
  renumberWords,
  type Sides,
} from '../corpus/corpus.js';
import { CaseRules } from '../text/casing.js';
import { VocabularyBuilder } from '../text/vocabulary.js';
import type { WordAlignment } from './alignment.js';
import { type AlignmentCounts, CountSum } from './counts.js';
import { estimateModel } from './model.js';
import { type AlignmentMethod, SETTINGS } from './settings.js';
import { type AlignedPairs, cutShards, model1Sample, readShards } from './shard.js';
import { countTask, type LinkChoice, linkTask } from './tasks.js';
import { type AlignerWords, describeWords, type WordTraits } from './word-traits.js';

export interface WordAlignOptions {
  /** Default: `agreement`. */
  readonly method?: AlignmentMethod;
  /** Default: `posterior` for the agreement method, `grow-diag-final-and` for the classical one. */
  readonly heuristic?: LinkChoice;
}

/** A trained aligner: its words, and the counts of its last round. */
export interface WordAlignerData {
  readonly method: AlignmentMethod;
  /** The one that it linked its training text with, and uses unless told otherwise. */
  readonly heuristic: LinkChoice;
  readonly words: Sides<AlignerWords>;
  readonly counts: AlignmentCounts;
}

/** Gives the counts of a round of EM, which `count` computes. They depend on `inputs` alone, and so may be saved. */
export type RunRound = (
  name: string,
  inputs: unknown,
  count: () => Promise<AlignmentCounts>,
) => Promise<AlignmentCounts>;

/** An aligner, and a corpus as its word ids. */
export interface Linking<D extends DiskArray = never> {
  readonly aligner: WordAlignerData;
  readonly pairs: AlignedPairs<D>;
  readonly traits: Sides<WordTraits>;
}

/** Learns an aligner from a corpus, whatever its letter case. */
export async function learnAligner<D extends DiskArray = never>(
  corpus: ParallelCorpus<D>,
  options: WordAlignOptions,
  executor: Executor,
  runRound: RunRound = (_name, _inputs, count) => count(),
): Promise<Linking<D>> {
  const { method = 'agreement', heuristic = method === 'agreement' ? 'posterior' : 'grow-diag-final-and' } = options;
  const folded = mapSides(corpus, (text) => lowerCasedText(text));
  const words = mapSides(folded, (text) => ({ vocabulary: text.vocabulary, frequencies: countWords(text) }));
  const traits = mapSides(words, describeWords);
  const pairs = mapSides(folded, (text) => text.sentences);
  const shards = cutShards(pairs);
  const sample = model1Sample(pairs, shards);
  const settings = SETTINGS[method];
  const rounds = settings.model1Rounds + settings.hmmRounds;
  let counts = new CountSum(traits).total();
  for (let round = 0; round < rounds; round++) {
    const name = `round ${round + 1} of ${rounds}`;
    counts = await runRound(name, { folded, method }, async () => {
      const hmm = round >= settings.model1Rounds;
      const model = estimateModel(counts, traits, settings, round > settings.model1Rounds);
      const sum = new CountSum(traits);
      const read = readShards(pairs, hmm ? shards : sample);
      for await (const part of executor.map(countTask, { model, hmm, first: round === 0 }, read, name)) sum.add(part);
      return sum.total();
    });
  }
  return { aligner: { method, heuristic, words, counts }, pairs, traits };
}

/** Readies a trained aligner for a corpus, from which it learns nothing. */
export function reuseAligner<D extends DiskArray = never>(
  aligner: WordAlignerData,
  corpus: ParallelCorpus<D>,
  { heuristic = aligner.heuristic }: Pick<WordAlignOptions, 'heuristic'>,
): Linking<D> {
  const rules = new CaseRules();
  const known = mapSides(aligner.words, ({ vocabulary }) => new VocabularyBuilder(vocabulary));
  const pairs = mapSides(corpus, (text, side) => renumberWords(text, (word) => known[side].add(rules.lower(word))));
  const traits = mapSides(aligner.words, (words, side) => describeWords({ ...words, vocabulary: known[side].build() }));
  return { aligner: { ...aligner, heuristic }, pairs, traits };
}

/** The links of one run of pairs after another. */
export function linkShards(
  { aligner, pairs, traits }: Linking<DiskArray>,
  executor: Executor,
): AsyncIterable<WordAlignment> {
  const model = estimateModel(aligner.counts, traits, SETTINGS[aligner.method], true);
  return executor.map(linkTask, { model, heuristic: aligner.heuristic }, readShards(pairs, cutShards(pairs)));
}

/** The links of all the pairs. */
export async function linkAll<D extends DiskArray = never>(
  linking: Linking<D>,
  executor: Executor,
): Promise<WordAlignment<D>> {
  const { source, target } = linking.pairs;
  const disk = diskOf<D>(source.values);
  // A token picks one link at most, and few have more than one posterior worth keeping.
  const room = source.values.length + target.values.length;
  const [links, byTarget, bySource, likely] = Array.from(
    { length: 4 },
    () => new RowsBuilder(Uint32Array, rowCount(source), room, disk),
  );
  const probabilities = new Column(Float32Array, room, disk);
  const scores = new Column(Float32Array, rowCount(source));
  for await (const part of linkShards(linking, executor)) {
    links.append(part.links);
    byTarget.append(part.byTarget);
    bySource.append(part.bySource);
    likely.append(part.posteriors.links);
    probabilities.append(part.posteriors.probabilities);
    scores.append(part.scores);
  }
  return {
    links: links.build(),
    byTarget: byTarget.build(),
    bySource: bySource.build(),
    posteriors: { links: likely.build(), probabilities: probabilities.build() },
    scores: scores.build(),
  };
}

/** Learns an aligner from a corpus, and links that corpus. */
export async function alignWords<D extends DiskArray = never>(
  corpus: ParallelCorpus<D>,
  options: WordAlignOptions,
  executor: Executor,
): Promise<WordAlignment<D> & { readonly aligner: WordAlignerData }> {
  const linking = await learnAligner(corpus, options, executor);
  return { ...(await linkAll(linking, executor)), aligner: linking.aligner };
}

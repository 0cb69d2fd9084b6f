/**
 * Word alignment by IBM Model 1 and then an HMM, in both directions at once. Each round of EM maps one model over
 * every shard and adds up the counts, so threads and clusters give the same result as one process.
 */

import { Column } from '../core/columns.js';
import type { Executor } from '../core/executor.js';
import { RowsBuilder, rowCount } from '../core/rows.js';
import { countWords, lowerCasedText, mapSides, mapWords, type ParallelCorpus, type Sides } from '../corpus/corpus.js';
import { CaseRules } from '../text/casing.js';
import { Vocabulary, VocabularyBuilder } from '../text/vocabulary.js';
import type { WordAlignment } from './alignment.js';
import { type AlignmentCounts, CountSum } from './counts.js';
import { estimateModel } from './model.js';
import { type AlignmentMethod, SETTINGS } from './settings.js';
import { cutShards, model1Sample, type Shard } from './shard.js';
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

async function train(
  shards: readonly Shard[],
  traits: Sides<WordTraits>,
  method: AlignmentMethod,
  executor: Executor,
): Promise<AlignmentCounts> {
  const settings = SETTINGS[method];
  const rounds = settings.model1Rounds + settings.hmmRounds;
  const sample = model1Sample(shards);
  let counts = new CountSum(traits).total();
  for (let round = 0; round < rounds; round++) {
    const hmm = round >= settings.model1Rounds;
    const model = estimateModel(counts, traits, settings, round > settings.model1Rounds);
    const sum = new CountSum(traits);
    const parts = executor.map(
      countTask,
      { model, hmm, first: round === 0 },
      hmm ? shards : sample,
      `round ${round + 1} of ${rounds}`,
    );
    for await (const part of parts) sum.add(part);
    counts = sum.total();
  }
  return counts;
}

async function link(
  { method, heuristic, counts }: WordAlignerData,
  shards: readonly Shard[],
  traits: Sides<WordTraits>,
  executor: Executor,
): Promise<WordAlignment> {
  const model = estimateModel(counts, traits, SETTINGS[method], true);
  const pairs = shards.reduce((sum, shard) => sum + rowCount(shard.source), 0);
  // A token picks one link at most, and few have more than one posterior worth keeping.
  const room = shards.reduce((sum, { source, target }) => sum + source.values.length + target.values.length, 0);
  const [links, byTarget, bySource, likely] = Array.from(
    { length: 4 },
    () => new RowsBuilder(Uint32Array, pairs, room),
  );
  const probabilities = new Column(Float32Array, room);
  const scores = new Column(Float32Array, pairs);
  for await (const part of executor.map(linkTask, { model, heuristic }, shards)) {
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

/** Learns an aligner from a corpus, whatever its letter case, and links that corpus. */
export async function alignWords(
  corpus: ParallelCorpus,
  options: WordAlignOptions,
  executor: Executor,
): Promise<WordAlignment & { readonly aligner: WordAlignerData }> {
  const { method = 'agreement', heuristic = method === 'agreement' ? 'posterior' : 'grow-diag-final-and' } = options;
  const folded = mapSides(corpus, (text) => lowerCasedText(text));
  const words = mapSides(folded, (text) => ({ vocabulary: text.vocabulary, frequencies: countWords(text) }));
  const traits = mapSides(words, describeWords);
  const shards = cutShards(mapSides(folded, (text) => text.sentences));
  const aligner = { method, heuristic, words, counts: await train(shards, traits, method, executor) };
  return { ...(await link(aligner, shards, traits, executor)), aligner };
}

/** Links a corpus with a trained aligner, which learns nothing from it. */
export function applyAligner(
  aligner: WordAlignerData,
  corpus: ParallelCorpus,
  options: Pick<WordAlignOptions, 'heuristic'>,
  executor: Executor,
): Promise<WordAlignment> {
  const rules = new CaseRules();
  const sides = mapSides(corpus, (text, side) => {
    // A copy of its own, since it is renumbered in place.
    const { vocabulary, sentences } = mapWords(text, (word) => rules.lower(word));
    const known = new VocabularyBuilder(aligner.words[side].vocabulary);
    const ids = new Vocabulary(vocabulary).words().map((word) => known.add(word));
    const { values } = sentences;
    for (let at = 0; at < values.length; at++) values[at] = ids[values[at]];
    return {
      sentences,
      traits: describeWords({ ...aligner.words[side], vocabulary: known.build() }),
    };
  });
  const shards = cutShards(mapSides(sides, (side) => side.sentences));
  const traits = mapSides(sides, (side) => side.traits);
  return link({ ...aligner, heuristic: options.heuristic ?? aligner.heuristic }, shards, traits, executor);
}

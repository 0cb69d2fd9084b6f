/** Indexes a text by the word before each token, in shards that each hold one range of those words. */

import { sharedArray } from '../core/arrays.js';
import { countValues } from '../core/disk-array.js';
import { collect, type Executor, shardSpans, type Task } from '../core/executor.js';
import { type Rows, row, rowCount, runningTotals, type Span } from '../core/rows.js';
import { MAX_ORDER, markersOf } from './language-model.js';

/** Small enough to sort within the processor's cache. */
const SHARD_TOKENS = 1 << 18;
const LEAST_PART_SENTENCES = 30_000;
const MOST_PARTS = 32;

export interface ContextIndex {
  /** How often each id is followed by a token. */
  readonly occurrences: Uint32Array;
  /** Every sentence between its markers, after enough starts that no window reaches outside. */
  readonly text: Int32Array;
  /** For each shard, the places of its words, as runs in the order of the text. */
  readonly shards: readonly (readonly Uint32Array[])[];
}

interface Indexing {
  readonly sentences: Rows<Int32Array>;
  readonly vocabularySize: number;
  readonly text: Int32Array;
  /** By id, up to the sentence start's. */
  readonly shardOf: Uint32Array;
}

const placeOf = ({ offsets }: Rows<Int32Array>, sentence: number): number =>
  MAX_ORDER + offsets[sentence] + 2 * sentence;

function copySentences({ sentences, vocabularySize, text }: Indexing, { start, end }: Span): void {
  const { sentenceStart, sentenceEnd } = markersOf(vocabularySize);
  const { offsets, values } = sentences;
  for (let sentence = start, at = placeOf(sentences, start); sentence < end; sentence++) {
    text[at++] = sentenceStart;
    for (let i = offsets[sentence], last = offsets[sentence + 1]; i < last; i++) text[at++] = values[i];
    text[at++] = sentenceEnd;
  }
}

function countByShard({ text, shardOf }: Indexing, start: number, end: number): Uint32Array {
  const sizes = new Uint32Array(shardOf[shardOf.length - 1] + 1);
  for (let at = start; at < end; at++) if (text[at] < shardOf.length) sizes[shardOf[text[at]]]++;
  return sizes;
}

function placesByShard(indexing: Indexing, start: number, end: number): Rows<Uint32Array> {
  const { text, shardOf } = indexing;
  const offsets = runningTotals(countByShard(indexing, start, end));
  const places = { offsets, values: sharedArray(Uint32Array, offsets[offsets.length - 1]) };
  const next = offsets.slice();
  for (let at = start; at < end; at++) if (text[at] < shardOf.length) places.values[next[shardOf[text[at]]]++] = at;
  return places;
}

/** Fills in some sentences' own part of `text`, and gives their places in each shard. */
export const indexingTask: Task<Indexing, Span, Rows<Uint32Array>> = {
  label: 'Indexing contexts',
  local: true,
  prepare: (indexing) => (part) => {
    copySentences(indexing, part);
    return placesByShard(indexing, placeOf(indexing.sentences, part.start), placeOf(indexing.sentences, part.end));
  },
};

function cutShards(occurrences: Uint32Array): Uint32Array {
  const shardOf = sharedArray(Uint32Array, occurrences.length);
  for (let id = 0, shard = 0, size = 0; id < occurrences.length; id++) {
    if (size >= SHARD_TOKENS) [shard, size] = [shard + 1, 0];
    shardOf[id] = shard;
    size += occurrences[id];
  }
  return shardOf;
}

export async function indexContexts(
  sentences: Rows<Int32Array>,
  vocabularySize: number,
  executor: Executor,
): Promise<ContextIndex> {
  const { sentenceStart } = markersOf(vocabularySize);
  const count = rowCount(sentences);
  const occurrences = countValues(sentences.values, sentenceStart + 1);
  occurrences[sentenceStart] = count;
  const text = sharedArray(Int32Array, placeOf(sentences, count)).fill(sentenceStart, 0, MAX_ORDER);
  const indexing = { sentences, vocabularySize, text, shardOf: cutShards(occurrences) };
  const spans = shardSpans(count, Math.max(LEAST_PART_SENTENCES, count / MOST_PARTS));
  const parts = await collect(executor.map(indexingTask, indexing, spans));
  const shards = Array.from({ length: rowCount(parts[0]) }, (_, shard) => parts.map((part) => row(part, shard)));
  return { occurrences, text, shards };
}

/** Pairs the sentences of a corpus's slipped runs afresh. */
import type { DiskArray } from '../core/disk-array.js';
import { loneTask } from '../core/executor.js';
import { indicesWhere, row, rowLength, type Span, selectRows } from '../core/rows.js';
import { mapSides, type ParallelCorpus, pairCount, SIDES, type Sides } from '../corpus/corpus.js';
import { inRuns } from '../corpus/slips.js';
import { Vocabulary } from '../text/vocabulary.js';
import { alignDocuments } from './align.js';
import { spanLength } from './group.js';

export interface SlipRepair {
  /** For each pair, the pair whose target translates its source: itself, unless it was repaired. */
  readonly partners: Uint32Array;
  /** For each pair, 1 if it lies in a run and was not repaired. */
  readonly unrepaired: Uint8Array;
  /** The number of pairs in the runs that were given a target. */
  readonly repaired: number;
}

const LEAST_CONFIDENCE = 0.9;
/** Pairs of the runs that are aligned at once, which bounds memory. */
const BATCH_PAIRS = 10_000;
/** Sound pairs that are aligned with them, to learn the words from. */
const SOUND_PAIRS = 1_500;

/** The runs in batches, with a long run cut into pieces. */
function batchesOf(runs: readonly Span[]): Span[][] {
  const batches: Span[][] = [];
  let room = 0;
  for (const run of runs) {
    for (let start = run.start; start < run.end; start += BATCH_PAIRS) {
      const piece = { start, end: Math.min(run.end, start + BATCH_PAIRS) };
      if (spanLength(piece) > room) {
        batches.push([]);
        room = BATCH_PAIRS;
      }
      batches[batches.length - 1].push(piece);
      room -= spanLength(piece);
    }
  }
  return batches;
}

/** Only a confident group of one sentence a side is a repair, so each pair keeps its source and its origin. */
export function repairSlips(corpus: ParallelCorpus<DiskArray>, runs: readonly Span[]): SlipRepair {
  const partners = indicesWhere(pairCount(corpus), () => true);
  const unrepaired = inRuns(runs, pairCount(corpus));
  const vocabularies = mapSides(corpus, (text) => new Vocabulary(text.vocabulary));
  const sound = indicesWhere(
    pairCount(corpus),
    (pair) => !unrepaired[pair] && SIDES.every((side) => rowLength(corpus[side].sentences, pair) > 0),
  );
  const withText = ({ start, end }: Span): Sides<Uint32Array> =>
    mapSides(corpus, ({ sentences }) =>
      Uint32Array.from({ length: end - start }, (_, at) => start + at).filter((pair) => rowLength(sentences, pair) > 0),
    );
  const documentsOf = (pairs: Sides<Uint32Array>) =>
    mapSides(corpus, ({ sentences }, side) =>
      Array.from(pairs[side], (pair) => ({ tokens: vocabularies[side].wordsOf(row(sentences, pair)) })),
    );

  let repaired = 0;
  for (const batch of batchesOf(runs)) {
    const nearby = sound.filter((pair) => pair < batch[0].start).length - SOUND_PAIRS / 2;
    const context = sound.subarray(Math.max(0, nearby)).subarray(0, SOUND_PAIRS);
    const pieces = batch.map(withText).filter(({ source, target }) => source.length > 0 && target.length > 0);
    const documents = context.length > 0 ? [...pieces, { source: context, target: context }] : pieces;
    const aligned = pieces.length > 0 ? alignDocuments(documents.map(documentsOf)) : [];
    pieces.forEach((pairs, index) => {
      for (const { source, target, confidence } of aligned[index]) {
        if (confidence < LEAST_CONFIDENCE || spanLength(source) !== 1 || spanLength(target) !== 1) continue;
        partners[pairs.source[source.start]] = pairs.target[target.start];
        unrepaired[pairs.source[source.start]] = 0;
        repaired++;
      }
    });
  }
  return { partners, unrepaired, repaired };
}

export const repairSlipsTask = loneTask('Repairing slipped pairs', repairSlips);

export function withPartners<D extends DiskArray = never>(
  { source, target }: ParallelCorpus<D>,
  partners: Uint32Array,
): ParallelCorpus<D> {
  return { source, target: { ...target, sentences: selectRows(target.sentences, partners) } };
}

/** Word translation probabilities as relative frequencies of links (Koehn, Och and Marcu 2003), as Moses keeps them. */

import { sharedCopy, withCapacity } from '../core/arrays.js';
import type { DiskArray } from '../core/disk-array.js';
import { PairIndex, slotOfPair } from '../core/pair-index.js';
import { row } from '../core/rows.js';
import { mapSides, type ParallelCorpus, pairCount } from '../corpus/corpus.js';
import { linkSource, linkTarget, type WordLinks } from '../corpus/links.js';
import { vocabularySize } from '../text/vocabulary.js';

/** Stands for the partner of an unlinked word. It differs from every word id, and from `UNKNOWN_WORD`. */
export const NULL_WORD = -2;

export const NO_ENTRY = -1;

/** Word ids are those of the corpus that the lexicon was built from, or read for. */
export interface LexiconData {
  /** Entry `i` joins source word `pairs[2i]` and target word `pairs[2i + 1]`; either may be `NULL_WORD`. */
  readonly pairs: Int32Array;
  readonly targetGivenSource: Float64Array;
  readonly sourceGivenTarget: Float64Array;
  /** Open addressing, at most half full. A slot holds an entry's number plus 1, or 0 when free. */
  readonly slots: Int32Array;
}

/** Looks up word translation probabilities in both directions. */
export class Lexicon {
  constructor(readonly data: LexiconData) {}

  /** The pair's index into both probability arrays of `data`, or `NO_ENTRY`. */
  find(source: number, target: number): number {
    const { slots, pairs } = this.data;
    return slots[slotOfPair(slots, pairs, source, target)] - 1;
  }

  /** 0 for a pair with no entry. */
  targetGivenSource(source: number, target: number): number {
    const entry = this.find(source, target);
    return entry === NO_ENTRY ? 0 : this.data.targetGivenSource[entry];
  }

  /** 0 for a pair with no entry. The source word comes first here too. */
  sourceGivenTarget(source: number, target: number): number {
    const entry = this.find(source, target);
    return entry === NO_ENTRY ? 0 : this.data.sourceGivenTarget[entry];
  }
}

/** A lexicon of the pairs in `index`, whose numbers index the two arrays. */
export function packLexicon(
  index: PairIndex,
  targetGivenSource: Float64Array,
  sourceGivenTarget: Float64Array,
): LexiconData {
  return {
    pairs: sharedCopy(index.pairs.subarray(0, 2 * index.size)),
    targetGivenSource: sharedCopy(targetGivenSource.subarray(0, index.size)),
    sourceGivenTarget: sharedCopy(sourceGivenTarget.subarray(0, index.size)),
    slots: sharedCopy(index.slots),
  };
}

/** Moses's tables hold seven decimals, and its phrase scores come from the rounded values. */
const rounded = (probability: number): number => Math.round(probability * 1e7) / 1e7;

function forEachWordPair(
  corpus: ParallelCorpus<DiskArray>,
  links: WordLinks<DiskArray>,
  leftOut: Uint8Array | undefined,
  count: (source: number, target: number) => void,
): void {
  // For each position, the last pair (from 1) in which it had a link.
  const sourceLinkedIn = new Uint32Array(1 << 16);
  const targetLinkedIn = new Uint32Array(1 << 16);
  for (let pair = 0; pair < pairCount(corpus); pair++) {
    if (leftOut?.[pair] || links.offsets[pair] === links.offsets[pair + 1]) continue;
    const source = row(corpus.source.sentences, pair);
    const target = row(corpus.target.sentences, pair);
    const own = row(links, pair);
    for (let at = 0; at < own.length; at++) {
      const i = linkSource(own[at]);
      const j = linkTarget(own[at]);
      count(source[i], target[j]);
      sourceLinkedIn[i] = targetLinkedIn[j] = pair + 1;
    }
    for (let j = 0; j < target.length; j++) if (targetLinkedIn[j] <= pair) count(NULL_WORD, target[j]);
    for (let i = 0; i < source.length; i++) if (sourceLinkedIn[i] <= pair) count(source[i], NULL_WORD);
  }
}

/**
 * Each link counts once, and so does each unlinked word with NULL. Several alignments are pooled. Pairs with no link
 * at all are passed over, and so are those marked 1 in `leftOut`.
 */
export function buildLexicon(
  corpus: ParallelCorpus<DiskArray>,
  alignments: WordLinks<DiskArray> | readonly WordLinks<DiskArray>[],
  leftOut?: Uint8Array,
): LexiconData {
  const index = new PairIndex();
  let counts = new Float64Array(1024);
  // Totals are indexed by word id minus NULL_WORD.
  const totals = mapSides(corpus, (text) => new Float64Array(vocabularySize(text.vocabulary) - NULL_WORD));
  const count = (source: number, target: number): void => {
    const entry = index.add(source, target);
    if (entry === counts.length) counts = withCapacity(counts, entry + 1);
    counts[entry]++;
    totals.source[source - NULL_WORD]++;
    totals.target[target - NULL_WORD]++;
  };
  for (const links of [alignments].flat()) forEachWordPair(corpus, links, leftOut, count);
  const given = (side: number, sums: Float64Array): Float64Array =>
    new Float64Array(index.size).map((_, entry) =>
      rounded(counts[entry] / sums[index.pairs[2 * entry + side] - NULL_WORD]),
    );
  return packLexicon(index, given(0, totals.source), given(1, totals.target));
}

import type { DiskArray } from '../core/disk-array.js';
import { hashPair, PairIndex } from '../core/pair-index.js';
import { row } from '../core/rows.js';
import { Vocabulary } from '../text/vocabulary.js';
import { splitTokens } from '../text/whitespace.js';
import { mapSides, type ParallelCorpus, pairCount, pairLengths, type Sides } from './corpus.js';
import { type FilterOptions, filterReason } from './filter.js';
import { describeOffset, inRuns, matchPairs } from './slips.js';

export const FAULT_KINDS = ['empty', 'duplicate', 'copied', 'overlong', 'mismatched', 'slipped'] as const;
export type FaultKind = (typeof FAULT_KINDS)[number];

/** What is wrong with the pairs `start` to `end` (exclusive). Only a slipped run has more than one. */
export interface Fault {
  readonly kind: FaultKind;
  readonly start: number;
  readonly end: number;
  readonly detail: string;
  /** For a duplicate, the pair that it repeats. */
  readonly original?: number;
}

/** A pair is badly matched when its sides are this many nats more likely to be unrelated than translations. */
const MISMATCH_EVIDENCE = -2;

const hashWords = (ids: Int32Array): number => ids.reduce((hash, id) => hashPair(hash, id + 1), ids.length);

const bare = (text: string): string => splitTokens(text).join('').normalize().toLowerCase();

/** Whether a target is its source, apart from case and spacing. */
export const isCopied = (source: string, target: string): boolean => bare(source) === bare(target);

/** Why a single pair is faulty. Its place in this list is kept for each pair, which takes far less memory than a `Fault`. */
const CAUSES = [undefined, 'empty', 'overlong', 'copied', 'duplicate', 'lopsided', 'mismatched'] as const;
type Cause = (typeof CAUSES)[number];

function describeCause(
  cause: NonNullable<Cause>,
  { source, target }: Sides<number>,
  original: number,
): Omit<Fault, 'start' | 'end'> {
  const lengths = `${source} tokens in the source and ${target} in the target`;
  const details: Record<typeof cause, string> = {
    empty: `${source > 0 ? 'the target is' : target > 0 ? 'the source is' : 'both sides are'} empty`,
    overlong: lengths,
    copied: 'the target is the same as the source',
    duplicate: 'the same pair as',
    lopsided: lengths,
    mismatched: 'the lengths and words of the sides do not fit',
  };
  const kind = cause === 'lopsided' ? 'mismatched' : cause;
  return { kind, detail: details[cause], ...(cause === 'duplicate' && { original }) };
}

/**
 * Finds the faults of a corpus, in order. A pair outside a slipped run gets only the first fault that applies.
 * The result may be read many times.
 */
export function findFaults(corpus: ParallelCorpus<DiskArray>, options: FilterOptions = {}): Iterable<Fault> {
  const pairs = pairCount(corpus);
  const { scores, slips } = matchPairs(corpus);
  const hasSlipped = inRuns(slips, pairs);
  const vocabularies = mapSides(corpus, (text) => new Vocabulary(text.vocabulary));
  const distinct = new PairIndex(pairs);
  const firstPairs = new Uint32Array(pairs);
  const originals = new Uint32Array(pairs);

  // The two languages may cut one text into different tokens. Most pairs differ in their first letter.
  const hasCopiedTarget = ({ source, target }: Sides<Int32Array>): boolean =>
    isCopied(vocabularies.source.wordOf(source[0])[0], vocabularies.target.wordOf(target[0])[0]) &&
    isCopied(vocabularies.source.wordsOf(source).join(''), vocabularies.target.wordsOf(target).join(''));

  const causeOf = (pair: number): Cause => {
    const ids = mapSides(corpus, (text) => row(text.sentences, pair));
    const reason = filterReason(pairLengths(corpus, pair), options);
    if (reason === 'empty' || reason === 'overlong') return reason;
    if (hasCopiedTarget(ids)) return 'copied';
    const known = distinct.size;
    const number = distinct.add(hashWords(ids.source), hashWords(ids.target));
    if (number < known) {
      originals[pair] = firstPairs[number];
      return 'duplicate';
    }
    firstPairs[number] = pair;
    if (hasSlipped[pair]) return undefined;
    return reason ?? (scores[pair] < MISMATCH_EVIDENCE ? 'mismatched' : undefined);
  };
  const causes = new Uint8Array(pairs).map((_, pair) => CAUSES.indexOf(causeOf(pair)));

  return {
    *[Symbol.iterator]() {
      for (let pair = 0, next = 0; pair < pairs; pair++) {
        if (pair === slips[next]?.start) {
          yield { kind: 'slipped', start: pair, end: slips[next].end, detail: describeOffset(slips[next++]) };
        }
        const cause = CAUSES[causes[pair]];
        if (cause)
          yield { start: pair, end: pair + 1, ...describeCause(cause, pairLengths(corpus, pair), originals[pair]) };
      }
    },
  };
}

import { hashPair, PairIndex } from '../core/pair-index.js';
import { row } from '../core/rows.js';
import { Vocabulary } from '../text/vocabulary.js';
import { splitTokens } from '../text/whitespace.js';
import { mapSides, type ParallelCorpus, pairCount, type Sides } from './corpus.js';
import { type FilterOptions, filterReason } from './filter.js';
import { describeOffset, matchPairs } from './slips.js';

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

/** Finds the faults of a corpus, in order. A pair outside a slipped run gets only the first fault that applies. */
export function findFaults(corpus: ParallelCorpus, options: FilterOptions = {}): Fault[] {
  const { scores, slips } = matchPairs(corpus);
  const vocabularies = mapSides(corpus, (text) => new Vocabulary(text.vocabulary));
  const distinct = new PairIndex();
  const firstPairs = new Uint32Array(pairCount(corpus));

  // The two languages may cut one text into different tokens. Most pairs differ in their first letter.
  const hasCopiedTarget = ({ source, target }: Sides<Int32Array>): boolean =>
    isCopied(vocabularies.source.wordOf(source[0])[0], vocabularies.target.wordOf(target[0])[0]) &&
    isCopied(vocabularies.source.wordsOf(source).join(''), vocabularies.target.wordsOf(target).join(''));

  const faultOf = (pair: number, hasSlipped: boolean): Omit<Fault, 'start' | 'end'> | undefined => {
    const ids = mapSides(corpus, (text) => row(text.sentences, pair));
    const reason = filterReason(ids.source.length, ids.target.length, options);
    const lengths = `${ids.source.length} tokens in the source and ${ids.target.length} in the target`;
    if (reason === 'empty') {
      const which =
        ids.source.length > 0 ? 'the target is' : ids.target.length > 0 ? 'the source is' : 'both sides are';
      return { kind: 'empty', detail: `${which} empty` };
    }
    if (reason === 'overlong') return { kind: 'overlong', detail: lengths };
    if (hasCopiedTarget(ids)) return { kind: 'copied', detail: 'the target is the same as the source' };
    const known = distinct.size;
    const number = distinct.add(hashWords(ids.source), hashWords(ids.target));
    if (number < known) return { kind: 'duplicate', detail: 'the same pair as', original: firstPairs[number] };
    firstPairs[number] = pair;
    if (hasSlipped) return undefined;
    if (reason === 'lopsided') return { kind: 'mismatched', detail: lengths };
    return scores[pair] < MISMATCH_EVIDENCE
      ? { kind: 'mismatched', detail: 'the lengths and words of the sides do not fit' }
      : undefined;
  };

  const faults: Fault[] = [];
  let next = 0;
  for (let pair = 0; pair < scores.length; pair++) {
    if (pair === slips[next]?.start) {
      faults.push({ kind: 'slipped', start: pair, end: slips[next].end, detail: describeOffset(slips[next++]) });
    }
    const fault = faultOf(pair, next > 0 && pair < slips[next - 1].end);
    if (fault) faults.push({ ...fault, start: pair, end: pair + 1 });
  }
  return faults;
}

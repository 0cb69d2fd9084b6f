import type { DiskArray } from '../core/disk-array.js';
import { InputError } from '../core/errors.js';
import { type ParallelCorpus, pairCount, pairLengths, type Sides } from './corpus.js';

export interface FilterOptions {
  /** The most tokens that either side may have. */
  readonly maxTokens?: number;
  /** The most times that one side may be longer than the other, in tokens. */
  readonly maxRatio?: number;
}

/** Long enough for verses and legal sentences. The ratio is that of GIZA++ and Moses. */
export const DEFAULT_FILTER: Required<FilterOptions> = { maxTokens: 200, maxRatio: 9 };

export type FilterReason = 'empty' | 'overlong' | 'lopsided';

export interface FilterResult {
  /** The usable pairs' places in the corpus, ascending; for `selectPairs`, `selectOrigins` and `selectRows`. */
  readonly kept: Uint32Array;
  readonly leftOut: Readonly<Record<FilterReason, number>>;
  /** For users: how many pairs were kept, how many were left out, and why. */
  readonly summary: string;
}

/** Why a pair with these token counts is of no use in training, if it is not. */
export function filterReason({ source, target }: Sides<number>, options: FilterOptions): FilterReason | undefined {
  const [shorter, longer] = source < target ? [source, target] : [target, source];
  if (shorter === 0) return 'empty';
  if (longer > (options.maxTokens ?? DEFAULT_FILTER.maxTokens)) return 'overlong';
  return longer > (options.maxRatio ?? DEFAULT_FILTER.maxRatio) * shorter ? 'lopsided' : undefined;
}

export const formatCount = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

function describeLeftOut(leftOut: FilterResult['leftOut'], options: FilterOptions): string {
  const causes: Record<FilterReason, string> = {
    empty: 'with an empty side',
    overlong: `with a side of more than ${options.maxTokens ?? DEFAULT_FILTER.maxTokens} tokens`,
    lopsided: `with one side over ${options.maxRatio ?? DEFAULT_FILTER.maxRatio} times as long as the other`,
  };
  return (Object.keys(causes) as FilterReason[])
    .filter((reason) => leftOut[reason] > 0)
    .map((reason) => `${formatCount(leftOut[reason])} ${causes[reason]}`)
    .join(', ');
}

/** Finds the pairs that are fit for training. There may be none. */
export function filterPairs(corpus: ParallelCorpus<DiskArray>, options: FilterOptions = {}): FilterResult {
  const total = pairCount(corpus);
  const kept = new Uint32Array(total);
  const leftOut = { empty: 0, overlong: 0, lopsided: 0 };
  let count = 0;
  for (let pair = 0; pair < total; pair++) {
    const reason = filterReason(pairLengths(corpus, pair), options);
    if (reason) leftOut[reason]++;
    else kept[count++] = pair;
  }
  const lost = count === total ? 'none' : `${formatCount(total - count)}: ${describeLeftOut(leftOut, options)}`;
  const summary = `Kept ${formatCount(count)} of ${formatCount(total)} sentence pairs; left out ${lost}.`;
  return { kept: kept.subarray(0, count), leftOut, summary };
}

/** As `filterPairs`, but refuses a corpus with no usable pair. */
export function usablePairs(corpus: ParallelCorpus<DiskArray>, options: FilterOptions = {}): FilterResult {
  if (pairCount(corpus) === 0) throw new InputError('the corpus holds no sentence pairs.');
  const result = filterPairs(corpus, options);
  if (result.kept.length > 0) return result;
  throw new InputError(`no usable pair is left. ${result.summary} "twinbank check" lists them by line.`);
}

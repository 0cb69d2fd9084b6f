/**
 * NIST (Doddington 2002) as mteval-v13a computes it by default: 5-grams, with A to Z lower-cased.
 * An n-gram's information comes from all the references, and stays fixed when sentences are resampled.
 */
import { PairIndex } from '../core/pair-index.js';
import type { Metric } from './metric.js';
import { WordEncoder } from './metric-tokens.js';
import { ReferenceNgrams } from './reference-ngrams.js';

const ORDER = 5;
/** Makes the brevity penalty 1/2 at two thirds of the references' length. */
const BETA = Math.LN2 / Math.log(1.5) ** 2;

const INFORMATION = 0;
const TOTALS = ORDER;
const MEAN_REFERENCE_LENGTH = 2 * ORDER;

const ROOT = -1;

class NgramInformation {
  private readonly trie = new PairIndex();
  private readonly counts: Uint32Array;
  private readonly words: number;

  /** mteval mistakes the word `0` for an empty prefix; `zero` is its id. */
  constructor(
    references: readonly number[][],
    private readonly zero: number,
  ) {
    this.words = references.reduce((sum, reference) => sum + reference.length, 0);
    this.counts = new Uint32Array(ORDER * this.words);
    for (const reference of references) {
      for (let start = 0; start < reference.length; start++) {
        for (let at = start, node = ROOT; at < Math.min(start + ORDER, reference.length); at++) {
          node = this.trie.add(node, reference[at]);
          this.counts[node]++;
        }
      }
    }
  }

  /** log2(count of the prefix / count), for `words[start .. last]`. */
  of(words: readonly number[], start: number, last: number): number {
    let prefix = ROOT;
    for (let at = start; at < last; at++) prefix = this.trie.find(prefix, words[at]);
    const unconditioned = prefix === ROOT || (last === start + 1 && words[start] === this.zero);
    const count = this.counts[this.trie.find(prefix, words[last])];
    return Math.log2((unconditioned ? this.words : this.counts[prefix]) / count);
  }
}

export const nist: Metric = {
  label: 'NIST',
  width: MEAN_REFERENCE_LENGTH + 1,
  decimals: 4,
  prepare(segments, { tokenizer, lowercase }) {
    const words = new WordEncoder(tokenizer, lowercase);
    const encode = (line: string): number[] => words.encode(line.replace(/[A-Z]+/g, (run) => run.toLowerCase()));
    const all = segments.flatMap((segment) => segment.references.map(encode));
    const information = new NgramInformation(all, words.vocabulary.idOf('0'));
    const ngrams = new ReferenceNgrams(ORDER);
    return (segment, row) => {
      const hypothesis = encode(segment.hypothesis);
      const references = segment.references.map(encode);
      ngrams.set(references);
      ngrams.match(hypothesis, row.subarray(INFORMATION), (start, n) => information.of(hypothesis, start, start + n));
      for (let n = 0; n < ORDER; n++) row[TOTALS + n] = Math.max(0, hypothesis.length - n);
      row[MEAN_REFERENCE_LENGTH] = references.reduce((sum, { length }) => sum + length, 0) / references.length;
    };
  },
  score(statistics) {
    let sum = 0;
    for (let n = 0; n < ORDER; n++) sum += statistics[INFORMATION + n] / Math.max(1, statistics[TOTALS + n]);
    const ratio = statistics[TOTALS] / statistics[MEAN_REFERENCE_LENGTH];
    return ratio < 1 ? sum * Math.exp(-BETA * Math.log(ratio) ** 2) : sum;
  },
  signature: ({ tokenizer, lowercase }) => `case:${lowercase ? 'lc' : 'lc-ascii'}|tok:${tokenizer}|n:${ORDER}`,
};

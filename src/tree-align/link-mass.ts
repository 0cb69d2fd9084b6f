import { withCapacity } from '../core/arrays.js';
import type { Rows } from '../core/rows.js';
import type { Sides } from '../corpus/corpus.js';
import { linkSource, linkTarget } from '../corpus/links.js';
import type { LinkPosteriors } from '../word-align/alignment.js';
import { MAX_LINKED_NODES } from './pair-linker.js';
import type { WordProfiles } from './word-profiles.js';

/** Running sums along one sentence: a span's total is `sums[end] - sums[start]`. */
export class SentenceSums {
  tokens = 0;
  readonly content: Float64Array = new Float64Array(MAX_LINKED_NODES + 1);
  readonly length: Float64Array = new Float64Array(MAX_LINKED_NODES + 1);
  /** Of the weighted links that touch each word. */
  readonly mass: Float64Array = new Float64Array(MAX_LINKED_NODES + 1);

  load({ offsets, values }: Rows<Int32Array>, sentence: number, profiles: WordProfiles): void {
    const { content, length } = this;
    this.tokens = offsets[sentence + 1] - offsets[sentence];
    for (let i = 0, at = offsets[sentence]; i < this.tokens; i++, at++) {
      content[i + 1] = content[i] + profiles.content[values[at]];
      length[i + 1] = length[i] + profiles.length[values[at]];
    }
  }
}

/** One pair's word-link posteriors, weighted by the words' content and summed so that any block costs four reads. */
export class LinkMass implements Sides<SentenceSums> {
  readonly source: SentenceSums = new SentenceSums();
  readonly target: SentenceSums = new SentenceSums();
  /** `sums[i * stride + j]` is the mass between the first `i` source words and the first `j` target words. */
  sums: Float64Array = new Float64Array(1024);
  stride = 0;

  constructor(private readonly profiles: Sides<WordProfiles>) {}

  load(words: Sides<Rows<Int32Array>>, { links, probabilities }: LinkPosteriors, pair: number): void {
    const { source, target } = this;
    source.load(words.source, pair, this.profiles.source);
    target.load(words.target, pair, this.profiles.target);
    const stride = target.tokens + 1;
    const size = (source.tokens + 1) * stride;
    this.stride = stride;
    this.sums = withCapacity(this.sums, size);
    const sums = this.sums.fill(0, 0, size);
    for (let at = links.offsets[pair]; at < links.offsets[pair + 1]; at++) {
      const i = linkSource(links.values[at]);
      const j = linkTarget(links.values[at]);
      sums[(i + 1) * stride + j + 1] = probabilities[at] * this.weight(i, j);
    }
    for (let i = 1; i <= source.tokens; i++) {
      let rowSum = 0;
      for (let at = i * stride + 1; at < (i + 1) * stride; at++) {
        rowSum += sums[at];
        sums[at] = sums[at - stride] + rowSum;
      }
      source.mass[i] = sums[(i + 1) * stride - 1];
    }
    for (let j = 1; j < stride; j++) target.mass[j] = sums[size - stride + j];
  }

  /** The probability of one word link, without its weight. It is 0 for punctuation. */
  posterior(i: number, j: number): number {
    const weight = this.weight(i, j);
    return weight === 0 ? 0 : this.inside(i, i + 1, j, j + 1) / weight;
  }

  private weight(i: number, j: number): number {
    const { source, target } = this;
    return Math.sqrt((source.content[i + 1] - source.content[i]) * (target.content[j + 1] - target.content[j]));
  }

  inside(sourceStart: number, sourceEnd: number, targetStart: number, targetEnd: number): number {
    const { sums } = this;
    const from = sourceStart * this.stride;
    const to = sourceEnd * this.stride;
    return Math.max(
      0,
      sums[to + targetEnd] - sums[to + targetStart] - sums[from + targetEnd] + sums[from + targetStart],
    );
  }
}

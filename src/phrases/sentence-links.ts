import { MAX_SENTENCE_TOKENS } from '../core/limits.js';
import type { Side } from '../corpus/corpus.js';
import { packLink, type WordLinks } from '../corpus/links.js';

/** `lowest` of a word with no link. Its `highest` is -1. */
export const UNLINKED = 0x7fff;

/**
 * One sentence pair's word links, indexed from one side, the near one. Two spans are consistent when all the links
 * of the near one lie in the far one, and both have the same number of links.
 */
export class SentenceLinks {
  nearLength = 0;
  farLength = 0;
  /** The first and last far word that each near word is linked to. */
  readonly lowest = new Int16Array(MAX_SENTENCE_TOKENS + 1);
  readonly highest = new Int16Array(MAX_SENTENCE_TOKENS + 1);
  /** Links of the words before each position. */
  readonly nearBefore = new Int32Array(MAX_SENTENCE_TOKENS + 1);
  readonly farBefore = new Int32Array(MAX_SENTENCE_TOKENS + 1);
  readonly values: Uint32Array;
  /** The sentence's links are `values[first .. end)`. */
  first = 0;
  end = 0;
  private readonly offsets: Uint32Array;
  /** Where the near position lies in a packed link. */
  private readonly nearShift: number;

  constructor({ offsets, values }: WordLinks, near: Side) {
    this.offsets = offsets;
    this.values = values;
    this.nearShift = near === 'source' ? 16 : 0;
  }

  load(sentence: number, nearLength: number, farLength: number): void {
    const { lowest, highest, nearBefore, farBefore, values } = this;
    const first = this.offsets[sentence];
    const end = this.offsets[sentence + 1];
    this.nearLength = nearLength;
    this.farLength = farLength;
    this.first = first;
    this.end = end;
    // This runs for every token of the corpus, and one loop over both sides is quicker than one for each.
    const longer = Math.max(nearLength, farLength);
    for (let i = 0; i < longer; i++) {
      lowest[i] = UNLINKED;
      highest[i] = -1;
      nearBefore[i + 1] = farBefore[i + 1] = 0;
    }
    // For each word of one side, its links ascend on the other.
    for (let at = first; at < end; at++) {
      const link = values[at];
      const near = this.near(link);
      const far = this.far(link);
      lowest[near] = Math.min(lowest[near], far);
      highest[near] = far;
      nearBefore[near + 1]++;
      farBefore[far + 1]++;
    }
    for (let i = 1, nearSum = 0, farSum = 0; i <= longer; i++) {
      nearBefore[i] = nearSum = (nearSum + nearBefore[i]) | 0;
      farBefore[i] = farSum = (farSum + farBefore[i]) | 0;
    }
  }

  near(link: number): number {
    return (link >>> this.nearShift) & 0xffff;
  }

  far(link: number): number {
    return (link >>> (16 - this.nearShift)) & 0xffff;
  }

  nearLinks(start: number, end: number): number {
    return this.nearBefore[end] - this.nearBefore[start];
  }

  farLinks(start: number, end: number): number {
    return this.farBefore[end] - this.farBefore[start];
  }

  /** With the source near. The corners just outside the sentence pair count as linked. */
  isLinked(source: number, target: number): boolean {
    if (source < 0) return target < 0;
    if (source >= this.nearLength) return target >= this.farLength;
    if (target <= this.lowest[source]) return target === this.lowest[source];
    if (target >= this.highest[source]) return target === this.highest[source];
    const link = packLink(source, target);
    let at = this.first + this.nearBefore[source];
    while (this.values[at] < link) at++;
    return this.values[at] === link;
  }
}

import { addTo } from '../../core/counts.js';
import { valueIn } from '../../core/maps.js';
import { isPunctuation } from '../../syntax/tags.js';
import type { LinkedSentence } from './linked-sentences.js';

/** A word may have any tag that got at least this share of its leading tag's votes. */
const LEAST_SUPPORT = 0.3;

/**
 * The tags that each target word is linked to, over the whole corpus. A link that goes against them is mostly wrong, or
 * part of a free translation (the type constraints of Täckström et al. 2013).
 */
export class TagVotes {
  private readonly votes = new Map<string, Map<string | undefined, number>>();

  constructor(sentences: Iterable<LinkedSentence>) {
    for (const { source, target, links } of sentences) {
      for (const link of links) {
        const [{ form, tag }, word] = [source[link.source], target[link.target]];
        if (isPunctuation(form) !== isPunctuation(word)) continue;
        const tally = valueIn(this.votes, word, () => new Map());
        addTo(tally, tag, link.probability);
      }
    }
  }

  /** From 0 to 1: the tag's votes over those of the word's leading tag, or 0 if that is too little to believe. */
  support(word: string, tag: string | undefined): number {
    const tally = this.votes.get(word);
    const share = tally ? (tally.get(tag) ?? 0) / Math.max(...tally.values()) : 0;
    return share < LEAST_SUPPORT ? 0 : share;
  }

  /** The tag that has more than half of the word's votes, if one has. */
  majorityTag(word: string): string | undefined {
    const tally = [...(this.votes.get(word) ?? [])];
    const total = tally.reduce((sum, [, votes]) => sum + votes, 0);
    return tally.find(([, votes]) => votes > total / 2)?.[0];
  }
}

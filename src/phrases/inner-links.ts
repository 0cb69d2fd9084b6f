/**
 * The word links inside a pair's instances, and the lexical weights that follow from them (Koehn, Och and Marcu 2003).
 * As in Moses, each direction uses the commonest set of links. A tie goes to the greatest, comparing for each
 * predicted word in turn the sorted positions that it is linked to.
 */
import { withCapacity } from '../core/arrays.js';
import { linkSource, linkTarget } from '../corpus/links.js';
import { Lexicon, type LexiconData, NO_ENTRY, NULL_WORD } from '../word-align/lexicon.js';
import { innerLinkSource, innerLinkTarget, MAX_PHRASE_LENGTH, packInnerLink, swapInnerLink } from './phrase-table.js';
import type { SentenceLinks } from './sentence-links.js';

/** The fields of a variant, which its links follow. */
const OLDER_VARIANT = 0;
const VARIANT_UNITS = 1;
const LINK_COUNT = 2;
const LINKS = 3;
/** Ends a list. No variant lies at this address, so a zeroed record has an empty list. */
const NO_VARIANT = 0;

/** For each partner of one source phrase, a list of the distinct sets of links that its instances had. */
export class LinkVariants {
  values: Int32Array = new Int32Array(256);
  private end = NO_VARIANT + 1;

  clear(): void {
    this.end = NO_VARIANT + 1;
  }

  /** Counts an instance, and gives the list's new head. If no link lies inside it, every word is linked to every other. */
  add(head: number, units: number, links: SentenceLinks, start: number, end: number, from: number, to: number): number {
    const variant = this.end;
    const room = variant + LINKS + (end - start) * (to - from);
    if (room > this.values.length) this.values = withCapacity(this.values, room);
    const { values } = this;
    let next = variant + LINKS;
    for (let at = links.first + links.nearBefore[start], last = links.first + links.nearBefore[end]; at < last; at++) {
      const target = linkTarget(links.values[at]);
      if (target >= from && target < to)
        values[next++] = packInnerLink(linkSource(links.values[at]) - start, target - from);
    }
    if (next === variant + LINKS) {
      for (let i = 0; i < end - start; i++) for (let j = 0; j < to - from; j++) values[next++] = packInnerLink(i, j);
    }
    values[variant + LINK_COUNT] = next - variant - LINKS;
    for (let other = head; other !== NO_VARIANT; other = values[other + OLDER_VARIANT]) {
      let field = LINK_COUNT;
      while (variant + field < next && values[other + field] === values[variant + field]) field++;
      if (variant + field < next) continue;
      values[other + VARIANT_UNITS] += units;
      return head;
    }
    values[variant + OLDER_VARIANT] = head;
    values[variant + VARIANT_UNITS] = units;
    this.end = next;
    return variant;
  }

  /** The variant for predicting the target words, or else the source words. */
  commonest(head: number, predictTarget: boolean): number {
    const { values } = this;
    let best = head;
    for (let other = values[head + OLDER_VARIANT]; other !== NO_VARIANT; other = values[other + OLDER_VARIANT]) {
      const lead = values[other + VARIANT_UNITS] - values[best + VARIANT_UNITS];
      if (lead > 0 || (lead === 0 && this.isGreater(other, best, predictTarget))) best = other;
    }
    return best;
  }

  /** A variant's links are `values[firstLink .. endLink)`. */
  firstLink(variant: number): number {
    return variant + LINKS;
  }

  endLink(variant: number): number {
    return variant + LINKS + this.values[variant + LINK_COUNT];
  }

  linksOf(variant: number): Int32Array {
    return this.values.subarray(this.firstLink(variant), this.endLink(variant));
  }

  private isGreater(first: number, second: number, predictTarget: boolean): boolean {
    const [a, b] = [first, second].map((variant) => {
      const links = this.linksOf(variant);
      return predictTarget ? links.map(swapInnerLink).sort() : links;
    });
    let at = 0;
    while (at < a.length && a[at] === b[at]) at++;
    if (at === a.length || at === b.length) return a.length > b.length;
    // If the links differ in their predicted word, the earlier word has one link more in its variant.
    return innerLinkSource(a[at]) === innerLinkSource(b[at]) ? a[at] > b[at] : a[at] < b[at];
  }
}

/** Stands in for a word pair that the lexicon lacks, as treebank pairs may. Moses takes 1, which rewards them. */
export const LEAST_WORD_PROBABILITY = 1e-7;

/** One direction's lexical weight: the product, over predicted words, of the mean probability given their links. */
class LexicalProduct {
  private readonly sums = new Float64Array(MAX_PHRASE_LENGTH);
  private readonly counts = new Int32Array(MAX_PHRASE_LENGTH);
  /** By word id, P(word | NULL) once it has been looked up. */
  private unlinked: Float64Array = new Float64Array();

  constructor(
    private readonly tokens: Int32Array,
    private readonly probabilities: Float64Array,
    private readonly findUnlinked: (word: number) => number,
  ) {}

  link(index: number, entry: number): void {
    this.sums[index] += this.probability(entry);
    this.counts[index]++;
  }

  /** The natural log of the weight. Starts afresh. */
  finish(position: number, length: number): number {
    const { sums, counts } = this;
    let product = 1;
    for (let i = 0; i < length; i++) {
      product *= counts[i] > 0 ? sums[i] / counts[i] : this.givenNull(this.tokens[position + i]);
      sums[i] = counts[i] = 0;
    }
    return Math.log(product);
  }

  givenNull(word: number): number {
    if (word >= this.unlinked.length) this.unlinked = withCapacity(this.unlinked, word + 1);
    this.unlinked[word] ||= this.probability(this.findUnlinked(word));
    return this.unlinked[word];
  }

  private probability(entry: number): number {
    return entry === NO_ENTRY ? LEAST_WORD_PROBABILITY : Math.max(LEAST_WORD_PROBABILITY, this.probabilities[entry]);
  }
}

export class LexicalWeights {
  readonly source: LexicalProduct;
  readonly target: LexicalProduct;
  private readonly lexicon: Lexicon;

  constructor(
    data: LexiconData,
    private readonly sourceTokens: Int32Array,
    private readonly targetTokens: Int32Array,
  ) {
    this.lexicon = new Lexicon(data);
    this.source = new LexicalProduct(sourceTokens, data.sourceGivenTarget, (word) =>
      this.lexicon.find(word, NULL_WORD),
    );
    this.target = new LexicalProduct(targetTokens, data.targetGivenSource, (word) =>
      this.lexicon.find(NULL_WORD, word),
    );
  }

  /** Feeds a pair's links to both products, which the caller then finishes. */
  addLinks(variants: LinkVariants, head: number, sourcePosition: number, targetPosition: number): void {
    const forTarget = variants.commonest(head, true);
    const forSource = variants.commonest(head, false);
    for (let variant = forTarget; ; variant = forSource) {
      for (let at = variants.firstLink(variant), end = variants.endLink(variant); at < end; at++) {
        const i = innerLinkSource(variants.values[at]);
        const j = innerLinkTarget(variants.values[at]);
        const entry = this.lexicon.find(this.sourceTokens[sourcePosition + i], this.targetTokens[targetPosition + j]);
        if (variant === forTarget) this.target.link(j, entry);
        if (variant === forSource) this.source.link(i, entry);
      }
      if (variant === forSource) return;
    }
  }
}

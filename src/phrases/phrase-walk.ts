/**
 * Counts phrase pairs without storing their instances. A shard's occurrences are visited in sorted order, with one
 * open tally of partners for each length of the current phrase. When the next occurrence no longer starts with a
 * phrase, that phrase's tally is complete: it is handed over and cleared. Memory follows the commonest word alone.
 */
import type { Side } from '../corpus/corpus.js';
import { type Extraction, InstanceFinder, type InstanceSink, longestPhrase, NOT_FROM_TREES } from './instances.js';
import { type Occurrences, PhraseSorter } from './occurrences.js';
import { KEY_FIELDS, PhraseTally } from './phrase-tally.js';
import type { SentenceLinks } from './sentence-links.js';

/** Counts are whole units. An instance is one unit for each alignment that yields it; a tree link has them all. */
export const UNITS = KEY_FIELDS;
export const TREE_INSTANCES = KEY_FIELDS + 1;
/** The places in the corpus that yield the pair at all. */
export const PLACES = KEY_FIELDS + 2;
const LAST_PLACE = KEY_FIELDS + 3;
export const PARTNER_FIELDS = KEY_FIELDS + 4;

/** Sorted occurrences lie all over the corpus, so their sentences are fetched this many at a time. */
const PREFETCH = 32;

export abstract class PhraseWalk implements InstanceSink {
  protected readonly finder: InstanceFinder;
  /** By the length of the near phrase. */
  protected readonly tallies: readonly PhraseTally[];
  protected readonly unitsPerCount: number;
  protected readonly nearTokens: Int32Array;
  protected readonly farTokens: Int32Array;
  /** Phrases that occur once and are longer than this are passed over. */
  protected longestSingleton: number;
  private readonly longest: number;
  /** No longer part of the current phrase has had a partner. */
  private longestOpen = 0;

  constructor(extraction: Extraction, near: Side, width = PARTNER_FIELDS) {
    this.finder = new InstanceFinder(extraction, near, this);
    this.nearTokens = this.finder.nearText.values;
    this.farTokens = this.finder.farText.values;
    this.unitsPerCount = extraction.wordLinks.length;
    this.longest = longestPhrase(extraction);
    this.longestSingleton = this.longest;
    this.tallies = Array.from({ length: this.longest + 1 }, () => new PhraseTally(this.farTokens, { width }));
  }

  /** Takes a near phrase after all the longer ones that start with it. It or one of those has partners. */
  protected abstract complete(position: number, length: number, partners: PhraseTally): void;

  /** How many of the `most` words from a position are wanted. */
  protected reach(_position: number, most: number): number {
    return most;
  }

  /** Called before `complete` for each occurrence of a word that has no partner. */
  protected rescue(_sentence: number, _position: number): void {}

  add(start: number, end: number, farStart: number, farEnd: number, _links: SentenceLinks, confidence: number): void {
    this.count(start, end, farStart, farEnd, confidence);
  }

  /** Gives the partner's record. */
  protected count(start: number, end: number, farStart: number, farEnd: number, confidence: number): number {
    this.longestOpen = Math.max(this.longestOpen, end - start);
    const tally = this.tallies[end - start];
    const at = tally.add(this.finder.farOffset + farStart, farEnd - farStart);
    const { records } = tally;
    if (confidence === NOT_FROM_TREES) records[at + UNITS]++;
    else {
      records[at + UNITS] += this.unitsPerCount;
      records[at + TREE_INSTANCES]++;
    }
    const place = this.finder.nearOffset + start + 1;
    if (records[at + LAST_PLACE] !== place) records[at + PLACES]++;
    records[at + LAST_PLACE] = place;
    return at;
  }

  /** Phrases longer than `longestWanted` only decide the order of the visits. */
  protected walk({ positions, sentences }: Occurrences, longestWanted: number = this.longest): void {
    const { finder, tallies } = this;
    const { offsets } = finder.nearText;
    const reaches = new Uint8Array(positions.length);
    for (let index = 0; index < positions.length; index++) {
      const position = positions[index];
      reaches[index] = this.reach(position, Math.min(this.longest, offsets[sentences[index] + 1] - position));
    }
    const sorter = new PhraseSorter(this.nearTokens, positions, reaches);
    const { order } = sorter;
    const sortedSentences = order.map((index) => sentences[index]);
    for (let at = 0, wordStart = 0, sharedBefore = 0; at < order.length; at++) {
      if (at % PREFETCH === 0) finder.prefetch(sortedSentences, at, Math.min(at + PREFETCH, order.length));
      const index = order[at];
      const position = positions[index];
      const sharedAfter = at + 1 < order.length ? sorter.sharedWords(index, order[at + 1]) : 0;
      const reach = Math.min(reaches[index], longestWanted, Math.max(this.longestSingleton, sharedBefore, sharedAfter));
      finder.moveTo(sortedSentences[at]);
      finder.find(position - finder.nearOffset, reach);
      if (sharedAfter === 0) {
        const lacking = tallies[1].end === 0;
        for (; lacking && wordStart <= at; wordStart++)
          this.rescue(sortedSentences[wordStart], positions[order[wordStart]]);
        wordStart = at + 1;
      }
      for (; this.longestOpen > sharedAfter; this.longestOpen--) {
        const tally = tallies[this.longestOpen];
        this.complete(position, this.longestOpen, tally);
        if (tally.end > 0) tally.clear();
      }
      sharedBefore = sharedAfter;
    }
  }
}

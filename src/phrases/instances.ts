/**
 * Finds the instances of phrase pairs: spans that are consistent with the word links (Koehn, Och and Marcu 2003) and
 * spans of linked tree nodes (Tinsley, Hearne and Way 2007). The rule is symmetric, so either side can lead.
 */
import { sharedArray } from '../core/arrays.js';
import { UsageError } from '../core/errors.js';
import { type Rows, rowCount, rowLength } from '../core/rows.js';
import { mapSides, pairCount, type Side, type Sides } from '../corpus/corpus.js';
import type { WordLinks } from '../corpus/links.js';
import {
  DEFAULT_MAX_LENGTH,
  DEFAULT_MAX_TREE_LENGTH,
  type ExtractionOptions,
  PAIR_KINDS,
  type PairKind,
  type PhraseInputs,
} from './options.js';
import { MAX_PHRASE_LENGTH } from './phrase-table.js';
import { SentenceLinks, UNLINKED } from './sentence-links.js';
import { linkedSpans, SOURCE_SPAN, SPAN_CONFIDENCE, SPAN_FIELDS, TARGET_SPAN } from './tree-spans.js';

/** Everything that decides which instances there are. */
export interface Extraction {
  readonly sentences: Sides<Rows<Int32Array>>;
  readonly wordLinks: readonly WordLinks[];
  readonly treeSpans?: Rows<Uint16Array>;
  /** 1 for each sentence pair that is treated as absent. */
  readonly leftOut?: Uint8Array;
  /** The shortest and longest pairs to take from each origin, by their longer side. */
  readonly corpusLengths: Lengths;
  readonly treeLengths: Lengths;
  readonly singleWords: boolean;
}

interface Lengths {
  readonly least: number;
  readonly most: number;
}

export function planExtraction({ corpus, wordLinks, treebank }: PhraseInputs, options: ExtractionOptions): Extraction {
  const { maxLength = DEFAULT_MAX_LENGTH, maxTreeLength = DEFAULT_MAX_TREE_LENGTH, singleWords = false } = options;
  const kinds = options.kinds ?? (treebank ? PAIR_KINDS : ['wc', 'pc']);
  const lengthsOf = (words: PairKind, phrases: PairKind, most: number): Lengths => {
    if (!(Number.isInteger(most) && most >= 1 && most <= MAX_PHRASE_LENGTH)) {
      throw new UsageError(`the longest phrase must have from 1 to ${MAX_PHRASE_LENGTH} words.`);
    }
    return {
      least: kinds.includes(words) ? 1 : 2,
      most: kinds.includes(phrases) ? most : Number(kinds.includes(words)),
    };
  };
  const treeLengths = lengthsOf('wt', 'pt', maxTreeLength);
  if (treeLengths.most > 0 && !treebank) throw new UsageError('the pairs wt and pt need a treebank.');
  const linkRows = treebank ? [...wordLinks, treebank.treeLinks.links] : wordLinks;
  if (wordLinks.length === 0 || linkRows.some((links) => rowCount(links) !== pairCount(corpus))) {
    throw new UsageError('phrase extraction needs word links, and all links need one row for each sentence pair.');
  }
  const leftOut = options.leaveOut && sharedArray(Uint8Array, pairCount(corpus));
  if (leftOut) for (const pair of options.leaveOut ?? []) leftOut[pair] = 1;
  return {
    sentences: mapSides(corpus, (text) => text.sentences),
    wordLinks,
    treeSpans: treebank && treeLengths.most > 0 ? linkedSpans(treebank) : undefined,
    leftOut,
    corpusLengths: lengthsOf('wc', 'pc', maxLength),
    treeLengths,
    singleWords: singleWords && kinds.includes('wc'),
  };
}

export const longestPhrase = ({ corpusLengths, treeLengths }: Extraction): number =>
  Math.max(1, corpusLengths.most, treeLengths.most);

/** The `confidence` of an instance that comes from word links. */
export const NOT_FROM_TREES = -1;

export interface InstanceSink {
  /** The near span is [start, end) and the far span [farStart, farEnd), in the sentence pair that `links` holds. */
  add(start: number, end: number, farStart: number, farEnd: number, links: SentenceLinks, confidence: number): void;
}

export class InstanceFinder {
  readonly nearText: Rows<Int32Array>;
  readonly farText: Rows<Int32Array>;
  /** The current sentence pair under each alignment. */
  readonly alignments: readonly SentenceLinks[];
  /** Where the current sentence pair starts in each text. */
  nearOffset = 0;
  farOffset = 0;
  private sentence = -1;
  /** All that is read of a sentence pair, as bytes, so that one compiled loop serves every kind of array. */
  private readonly rows: readonly { offsets: Uint32Array; bytes: Uint8Array; width: number }[];
  private readonly nearSpan: number;
  private readonly farSpan: number;

  constructor(
    private readonly extraction: Extraction,
    near: Side,
    private readonly sink: InstanceSink,
  ) {
    this.nearText = extraction.sentences[near];
    this.farText = extraction.sentences[near === 'source' ? 'target' : 'source'];
    this.nearSpan = near === 'source' ? SOURCE_SPAN : TARGET_SPAN;
    this.farSpan = near === 'source' ? TARGET_SPAN : SOURCE_SPAN;
    this.alignments = extraction.wordLinks.map((links) => new SentenceLinks(links, near));
    this.rows = [
      this.nearText,
      this.farText,
      ...extraction.wordLinks,
      ...(extraction.treeSpans ? [extraction.treeSpans] : []),
    ].map(({ offsets, values }) => ({
      offsets,
      bytes: new Uint8Array(values.buffer, values.byteOffset, values.byteLength),
      width: values.BYTES_PER_ELEMENT,
    }));
  }

  /** Reads from the cache lines of some sentence pairs, in a tight loop whose misses overlap. The sum means nothing. */
  prefetch(sentences: Uint32Array, start: number, end: number): number {
    let sum = 0;
    for (const { offsets, bytes, width } of this.rows) {
      for (let at = start; at < end; at++) {
        const first = width * offsets[sentences[at]];
        const last = width * offsets[sentences[at] + 1] - 1;
        if (last >= first) sum ^= bytes[first] ^ bytes[(first + last) >>> 1] ^ bytes[last];
      }
    }
    return sum;
  }

  moveTo(sentence: number): void {
    if (sentence === this.sentence) return;
    const { nearText, farText } = this;
    this.sentence = sentence;
    this.nearOffset = nearText.offsets[sentence];
    this.farOffset = farText.offsets[sentence];
    for (const links of this.alignments)
      links.load(sentence, rowLength(nearText, sentence), rowLength(farText, sentence));
  }

  /** Every instance of one sentence pair. */
  findAll(sentence: number): void {
    if (this.extraction.leftOut?.[sentence]) return;
    this.moveTo(sentence);
    const length = rowLength(this.nearText, sentence);
    for (let start = 0; start < length; start++) this.find(start, length - start);
  }

  /** The instances whose near span starts at `start` and has at most `reach` words. */
  find(start: number, reach: number): void {
    const { corpusLengths, treeSpans, singleWords } = this.extraction;
    for (const links of this.alignments) {
      this.findConsistent(links, start, start + Math.min(reach, corpusLengths.most));
      if (singleWords) this.findSingleWords(links, start);
    }
    if (treeSpans) this.findLinkedNodes(treeSpans, start, reach);
  }

  private findConsistent(links: SentenceLinks, start: number, lastEnd: number): void {
    const { least, most } = this.extraction.corpusLengths;
    const { farBefore, farLength } = links;
    let lowest = UNLINKED;
    let highest = -1;
    for (let end = start + 1; end <= lastEnd; end++) {
      lowest = Math.min(lowest, links.lowest[end - 1]);
      highest = Math.max(highest, links.highest[end - 1]);
      if (highest < 0) continue;
      if (highest - lowest >= most) return;
      if (links.nearLinks(start, end) !== links.farLinks(lowest, highest + 1)) continue;
      // The far span may take in unlinked words on either side.
      for (let from = lowest; from >= 0 && highest - from < most && farBefore[from] === farBefore[lowest]; from--) {
        const lastTo = Math.min(farLength, from + most);
        for (let to = highest + 1; to <= lastTo && farBefore[to] === farBefore[highest + 1]; to++) {
          if (end - start >= least || to - from >= least) this.sink.add(start, end, from, to, links, NOT_FROM_TREES);
        }
      }
    }
  }

  private findSingleWords(links: SentenceLinks, start: number): void {
    for (let at = links.first; at < links.end; at++) {
      if (links.near(links.values[at]) !== start) continue;
      const far = links.far(links.values[at]);
      if (links.nearLinks(start, start + 1) > 1 || links.farLinks(far, far + 1) > 1) {
        this.sink.add(start, start + 1, far, far + 1, links, NOT_FROM_TREES);
      }
    }
  }

  private findLinkedNodes({ offsets, values }: Rows<Uint16Array>, start: number, reach: number): void {
    const { nearSpan, farSpan } = this;
    const { least, most } = this.extraction.treeLengths;
    for (let at = offsets[this.sentence], last = offsets[this.sentence + 1]; at < last; at += SPAN_FIELDS) {
      if (values[at + nearSpan] !== start) continue;
      const end = values[at + nearSpan + 1];
      const from = values[at + farSpan];
      const to = values[at + farSpan + 1];
      const longer = Math.max(end - start, to - from);
      if (end - start > reach || longer < least || longer > most) continue;
      this.sink.add(start, end, from, to, this.alignments[0], values[at + SPAN_CONFIDENCE]);
    }
  }
}

/**
 * Evidence that two sentences translate each other, learnt from the corpus in a few passes and with no word aligner.
 * It is the natural log of P(pair | translations) / P(pair | unrelated), from two sources: lengths in characters
 * (Gale and Church 1993, with heavier tails), and whether each word's usual partner is in the other sentence.
 */
import type { DiskArray } from '../core/disk-array.js';
import { type Rows, row, rowCount, runningTotals } from '../core/rows.js';
import { UNKNOWN_WORD, Vocabulary, VocabularyBuilder } from '../text/vocabulary.js';
import { type EncodedText, mapSides, type Sides } from './corpus.js';

/** Scores source sentence `source` against target sentence `target`. Above 0 speaks for a translation. */
export type PairEvidence = (source: number, target: number) => number;

/** Words are compared by their first letters, which joins inflected forms and finds cognates. */
const STEM_LENGTH = 5;
/** Sentences that are searched for a stem's partner. */
const SENTENCES_PER_STEM = 64;
/** Sentences that must hold both, or chance would find a partner for any rare word. */
const FEWEST_MEETINGS = 3;
/** How often a rare word turns up in its translation, if the other side of the corpus has it at all. */
const COPY_RATE = 0.6;
/** Words are not independent, and each link is seen from both sides. */
const WORD_WEIGHT = 0.4;
/** Gale and Church's spread of length differences, per root of a character, as a median. */
const WIDEST_SPREAD = 1.75;
const NARROWEST_SPREAD = 0.5;
const BLOCK_PAIRS = 50;
const MOST_BLOCKS = 400;

/** One side of the corpus, as stems. */
class StemmedText {
  readonly stems = new VocabularyBuilder();
  readonly sentences: Rows<Int32Array, DiskArray>;
  readonly stemOf: Int32Array;
  readonly characters: Uint32Array;
  /** For each stem, the sentences that hold it. */
  readonly frequencies: Uint32Array;
  private readonly marks: Uint32Array;
  private mark = 0;

  constructor({ vocabulary, sentences }: EncodedText<DiskArray>) {
    const stem = (word: string): string =>
      /\d/.test(word) ? word.replace(/\D/g, '') : word.toLowerCase().slice(0, STEM_LENGTH);
    this.sentences = sentences;
    this.stemOf = Int32Array.from(new Vocabulary(vocabulary).words(), (word) => this.stems.add(stem(word)));
    this.marks = new Uint32Array(this.stems.size);
    this.frequencies = new Uint32Array(this.stems.size);
    this.characters = new Uint32Array(rowCount(sentences));
    const found = new Int32Array(this.stems.size);
    for (let index = 0; index < this.characters.length; index++) {
      for (let at = this.open(index, found) - 1; at >= 0; at--) this.frequencies[found[at]]++;
      const words = row(sentences, index);
      for (let at = 0; at < words.length; at++) {
        const word = words[at];
        this.characters[index] += vocabulary.offsets[word + 1] - vocabulary.offsets[word] + 1;
      }
    }
  }

  /** Lists a sentence's distinct stems and gives their number. `has` then answers for this sentence. */
  open(index: number, found: Int32Array): number {
    const { marks, stemOf } = this;
    const words = row(this.sentences, index);
    const mark = ++this.mark;
    let count = 0;
    for (let at = 0; at < words.length; at++) {
      const stem = stemOf[words[at]];
      if (marks[stem] !== mark) found[count++] = stem;
      marks[stem] = mark;
    }
    return count;
  }

  has(stem: number): boolean {
    return this.marks[stem] === this.mark;
  }

  /** For each stem, up to `SENTENCES_PER_STEM` of the first `pairs` sentences that hold it, evenly spread. */
  sample(pairs: number): { starts: Uint32Array; counts: Uint32Array; sentences: Uint32Array } {
    const { frequencies } = this;
    const starts = runningTotals(frequencies.map((frequency) => Math.min(frequency, SENTENCES_PER_STEM)));
    const sentences = new Uint32Array(starts[frequencies.length]);
    const counts = new Uint32Array(frequencies.length);
    const seen = new Uint32Array(frequencies.length);
    const found = new Int32Array(frequencies.length);
    for (let index = 0; index < pairs; index++) {
      for (let at = this.open(index, found) - 1; at >= 0; at--) {
        const stem = found[at];
        if (seen[stem]++ * SENTENCES_PER_STEM >= counts[stem] * frequencies[stem])
          sentences[starts[stem] + counts[stem]++] = index;
      }
    }
    return { starts, counts, sentences };
  }
}

/** For each stem of one side: its partner on the other, and the evidence if that is present or absent. */
interface Partners {
  readonly stems: Int32Array;
  readonly present: Float32Array;
  readonly absent: Float32Array;
}

/** The partner is the stem whose presence tells most: the highest rate × log(rate / chance). */
function findPartners(own: StemmedText, other: StemmedText, pairs: number): Partners {
  const { size } = own.stems;
  const partners = {
    stems: new Int32Array(size).fill(UNKNOWN_WORD),
    present: new Float32Array(size),
    absent: new Float32Array(size),
  };
  const { starts, counts, sentences } = own.sample(pairs);
  const meetings = new Uint32Array(other.stems.size);
  const found = new Int32Array(other.stems.size);
  const met: number[] = [];
  for (let stem = 0; stem < size; stem++) {
    let best = 0;
    const consider = (partner: number, rate: number): void => {
      const chance = (other.frequencies[partner] + 1) / (other.characters.length + 2);
      const gain = rate * Math.log(rate / chance);
      if (rate < 2 * chance || gain <= best) return;
      best = gain;
      partners.stems[stem] = partner;
      partners.present[stem] = Math.log(rate / chance);
      partners.absent[stem] = Math.log((1 - rate) / (1 - chance));
    };
    if (counts[stem] < FEWEST_MEETINGS) {
      const copy = other.stems.idOf(own.stems.wordOf(stem));
      if (copy !== UNKNOWN_WORD && other.frequencies[copy] < 2 * FEWEST_MEETINGS) consider(copy, COPY_RATE);
      continue;
    }
    for (const index of sentences.subarray(starts[stem], starts[stem] + counts[stem])) {
      for (let at = other.open(index, found) - 1; at >= 0; at--) if (meetings[found[at]]++ === 0) met.push(found[at]);
    }
    for (const partner of met.splice(0)) {
      // One meeting is taken off, since the pair that is being judged may be among them.
      if (meetings[partner] >= FEWEST_MEETINGS) consider(partner, (meetings[partner] - 1) / (counts[stem] + 1));
      meetings[partner] = 0;
    }
  }
  return partners;
}

function quantile(values: readonly number[], share: number): number {
  return Float64Array.from(values).sort()[Math.floor(share * (values.length - 1))] ?? 0;
}

function lengthEvidence(characters: Sides<Uint32Array>, pairs: number): PairEvidence {
  const medians = mapSides(characters, (lengths) => {
    const sorted = lengths.filter((length) => length > 0).sort();
    return sorted[sorted.length >> 1] ?? 1;
  });
  const units = mapSides(medians, (median) => Math.max(medians.source, medians.target) / median);
  const gap = (source: number, target: number): number => {
    const [first, second] = [units.source * characters.source[source], units.target * characters.target[target]];
    return Math.abs(first - second) / Math.sqrt((first + second) / 2 + 1);
  };
  const blocks = Math.min(MOST_BLOCKS, Math.ceil(pairs / BLOCK_PAIRS));
  const spreads = (shift: number): number[] =>
    Array.from({ length: blocks }, (_, block) => {
      const start = Math.floor((block * pairs) / blocks);
      const gaps = Array.from({ length: Math.min(BLOCK_PAIRS, pairs - start) }, (_, at) =>
        gap(start + at, (start + at + shift) % pairs),
      );
      return quantile(gaps, 0.5);
    });
  // The better blocks show how translations behave, even if much of the corpus has slipped.
  const matched = Math.max(NARROWEST_SPREAD, Math.min(WIDEST_SPREAD, 1.2 * quantile(spreads(0), 0.25)));
  const unrelated = Math.max(matched, quantile(spreads(7), 0.5));
  // Student's t with four degrees of freedom, whose median distance from 0 is 0.74 of its scale.
  const logDensity = (distance: number, spread: number): number =>
    -2.5 * Math.log1p(((0.74 * distance) / spread) ** 2 / 4) - Math.log(spread);
  return (source, target) => {
    const distance = gap(source, target);
    return logDensity(distance, matched) - logDensity(distance, unrelated);
  };
}

/** The sides may differ in their number of sentences. An empty sentence gives no evidence. */
export function learnPairEvidence(sides: Sides<EncodedText<DiskArray>>): PairEvidence {
  const texts = mapSides(sides, (text) => new StemmedText(text));
  const characters = mapSides(texts, (text) => text.characters);
  const pairs = Math.min(characters.source.length, characters.target.length);
  const byLength = lengthEvidence(characters, pairs);
  const partners = {
    source: findPartners(texts.source, texts.target, pairs),
    target: findPartners(texts.target, texts.source, pairs),
  };
  const found = mapSides(texts, (text) => new Int32Array(text.stems.size));
  const byWords = (stems: Int32Array, count: number, own: Partners, other: StemmedText): number => {
    let sum = 0;
    for (let at = 0; at < count; at++) {
      const stem = stems[at];
      if (own.stems[stem] !== UNKNOWN_WORD) sum += other.has(own.stems[stem]) ? own.present[stem] : own.absent[stem];
    }
    return sum;
  };
  return (source, target) => {
    const sourceCount = texts.source.open(source, found.source);
    const targetCount = texts.target.open(target, found.target);
    if (sourceCount === 0 || targetCount === 0) return 0;
    const words =
      byWords(found.source, sourceCount, partners.source, texts.target) +
      byWords(found.target, targetCount, partners.target, texts.source);
    return byLength(source, target) + WORD_WEIGHT * words;
  };
}

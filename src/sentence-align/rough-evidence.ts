/** Evidence that is cheap enough for a wide search: lengths from a table, and rare words from an index. */
import { partitionPoint } from '../core/binary-search.js';
import { row, type Span } from '../core/rows.js';
import { mapSides, type Sides } from '../corpus/corpus.js';
import type { LengthEvidence } from './length-evidence.js';
import type { StemLexicon } from './stem-lexicon.js';
import type { StemmedText } from './stems.js';

/** Lengths are rounded on a log scale, on which a mean sentence is in the middle. */
export const LENGTH_STEPS = 192;
const STEPS_PER_NAT = 24;
/** Words are not independent. */
const WORD_WEIGHT = 0.6;
/** Added to a sentence's words in judging chance, since its translation may lie in a longer sentence. */
const EXTRA_WORDS = 5;

const stepOf = (length: number): number =>
  Math.max(0, Math.min(LENGTH_STEPS - 1, Math.round(STEPS_PER_NAT * Math.log(length) + LENGTH_STEPS / 2)));
const lengthOf = (step: number): number => Math.exp((step - LENGTH_STEPS / 2) / STEPS_PER_NAT);

export class RoughEvidence {
  /** The step of the length of the one sentence, and of the two sentences, before each place. */
  readonly ones: Sides<Uint8Array>;
  readonly twos: Sides<Uint8Array>;
  /** Scores in nats, at `source step * LENGTH_STEPS + target step`. */
  readonly oneToOne: Float32Array;
  readonly oneToTwo: Float32Array;
  readonly twoToOne: Float32Array;
  /** For each target stem, the sentences that hold it. */
  private readonly postings: number[][];

  constructor(
    private readonly texts: Sides<StemmedText>,
    lengths: LengthEvidence,
    private readonly lexicon: StemLexicon,
  ) {
    const steps = (sentences: number): Sides<Uint8Array> =>
      mapSides(texts, (text, side) =>
        new Uint8Array(text.sentenceCount + 1).map((_, end) =>
          stepOf(lengths.length(side, Math.max(0, end - sentences), end)),
        ),
      );
    const table = (sources: number, targets: number): Float32Array =>
      new Float32Array(LENGTH_STEPS * LENGTH_STEPS).map((_, cell) =>
        lengths.score(lengthOf(Math.floor(cell / LENGTH_STEPS)), lengthOf(cell % LENGTH_STEPS), sources, targets),
      );
    this.ones = steps(1);
    this.twos = steps(2);
    this.oneToOne = table(1, 1);
    this.oneToTwo = table(1, 2);
    this.twoToOne = table(2, 1);
    this.postings = Array.from(texts.target.shares, () => []);
    for (let sentence = 0; sentence < texts.target.sentenceCount; sentence++) {
      for (const stem of new Set(row(texts.target.sentences, sentence))) this.postings[stem].push(sentence);
    }
  }

  /**
   * Adds to `gains` what each of the target sentences gains by holding translations of a source sentence's words, and
   * gives the cost of pairing that sentence at all. Counts are taken as Poisson: a translation that has probability
   * `p`, and `q` by chance, gains log(1 + p / q) and costs `p`.
   */
  addWordGains(sentence: number, targets: Span, gains: Float64Array): number {
    const { translations, lifts } = this.lexicon;
    const stems = row(this.texts.source.sentences, sentence);
    let cost = 0;
    for (const stem of new Set(stems)) {
      for (let entry = translations.offsets[stem]; entry < translations.offsets[stem + 1]; entry++) {
        const odds = lifts.target[entry] / (stems.length + EXTRA_WORDS);
        if (odds < 1) continue;
        const translation = translations.values[entry];
        cost += WORD_WEIGHT * lifts.target[entry] * this.texts.target.shares[translation];
        const gain = WORD_WEIGHT * Math.log1p(odds);
        const holders = this.postings[translation];
        let at = partitionPoint(holders.length, (index) => holders[index] < targets.start);
        for (; at < holders.length && holders[at] < targets.end; at++) gains[holders[at] - targets.start] += gain;
      }
    }
    return cost;
  }
}

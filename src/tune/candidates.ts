import { withCapacity } from '../core/arrays.js';
import type { Task } from '../core/executor.js';
import { Decoder } from '../decode/decoder.js';
import type { DecoderModel } from '../decode/model.js';
import type { DecoderInput } from '../decode/translation.js';
import { Guard } from '../meaning/guard.js';
import { Meaning, type MeaningSetup } from '../meaning/meaning.js';
import { BLEU_WIDTH, BleuReferences } from '../metrics/bleu.js';
import { letterRuns } from '../text/letter-runs.js';

/** Translations of one sentence, as tuning sees them. */
export interface Candidates {
  /** A row of feature values for each. */
  readonly values: Float32Array;
  /** A row of BLEU statistics for each. */
  readonly statistics: Float32Array;
}

export interface DecodedSentence extends Candidates {
  /** The first candidate. */
  readonly tokens: readonly string[];
}

export interface SentenceShard {
  /** An index into the models. */
  readonly fold: number;
  readonly sentences: readonly DecoderInput[];
  readonly references: readonly (readonly (readonly string[])[])[];
}

interface DecodingSetup {
  readonly models: readonly DecoderModel[];
  /** Beside `models`. */
  readonly meanings: readonly (MeaningSetup | undefined)[];
  readonly nBest: number;
  readonly unit: TuningUnit;
}

/** What BLEU and the length are counted over. Letters give a long word credit for being nearly right. */
export type TuningUnit = 'words' | 'letters';

/** Letters are taken in overlapping pairs, so BLEU's n-grams have from two to five of them. */
const UNITS_OF: Readonly<Record<TuningUnit, (tokens: readonly string[]) => readonly string[]>> = {
  words: (tokens) => tokens,
  letters: (tokens) => letterRuns(tokens.join(' '), 2),
};

function guardedDecoder(model: DecoderModel, meaning: MeaningSetup | undefined): Decoder {
  return new Decoder(model, meaning && new Guard(model.table, new Meaning(meaning)));
}

export const decodingTask: Task<DecodingSetup, SentenceShard, DecodedSentence[]> = {
  label: 'Tuning',
  prepare({ models, meanings, nBest, unit }) {
    let current: { fold: number; decoder: Decoder } | undefined;
    const unitsOf = UNITS_OF[unit];
    const bleu = new BleuReferences();
    const row = new Float64Array(BLEU_WIDTH);
    return ({ fold, sentences, references }) => {
      if (current?.fold !== fold) current = { fold, decoder: guardedDecoder(models[fold], meanings[fold]) };
      const { decoder } = current;
      const width = decoder.scoreNames.length;
      return sentences.map((sentence, index) => {
        const ids = new Map(references[index].flatMap(unitsOf).map((token, id) => [token, id]));
        const encode = (tokens: readonly string[]): number[] => unitsOf(tokens).map((token) => ids.get(token) ?? -1);
        bleu.set(references[index].map(encode));
        const translations = decoder.translate(sentence, { nBest, distinct: true });
        const values = new Float32Array(translations.length * width);
        const statistics = new Float32Array(translations.length * BLEU_WIDTH);
        for (const [rank, translation] of translations.entries()) {
          values.set(translation.values, rank * width);
          statistics.set(bleu.statistics(encode(translation.tokens), row), rank * BLEU_WIDTH);
        }
        return { values, statistics, tokens: translations[0].tokens };
      });
    };
  },
};

/** The candidates of one sentence from every round so far, without repeats. */
export class CandidateList implements Candidates {
  count = 0;
  values: Float32Array = new Float32Array(0);
  statistics: Float32Array = new Float32Array(0);
  private readonly seen = new Set<number>();

  constructor(readonly width: number) {}

  add({ values, statistics }: Candidates): void {
    const { width } = this;
    const added = statistics.length / BLEU_WIDTH;
    this.values = withCapacity(this.values, (this.count + added) * width);
    this.statistics = withCapacity(this.statistics, (this.count + added) * BLEU_WIDTH);
    for (let row = 0; row < added; row++) {
      let key = 0;
      for (let i = 0; i < width; i++) key = 1.0471975 * key + values[row * width + i];
      if (this.seen.has(key)) continue;
      this.seen.add(key);
      this.values.set(values.subarray(row * width, (row + 1) * width), this.count * width);
      this.statistics.set(statistics.subarray(row * BLEU_WIDTH, (row + 1) * BLEU_WIDTH), this.count++ * BLEU_WIDTH);
    }
  }

  /** Writes each candidate's score, and gives the best one's number. */
  score(weights: Float64Array, scores: Float64Array): number {
    const { values, width, count } = this;
    let best = 0;
    for (let row = 0, at = 0; row < count; row++) {
      let score = 0;
      for (let i = 0; i < width; i++) score += weights[i] * values[at++];
      scores[row] = score;
      if (score > scores[best]) best = row;
    }
    return best;
  }
}

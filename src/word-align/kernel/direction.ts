// One direction's view of one sentence pair: each predicted word picks one given word, or none.
import { JUMP_ROW, NULL_EMISSION, SENTENCE_START, UNIGRAM, UNIGRAM_SCALE, WORD_FIELDS } from '../layout';
import { inputs, Side } from './inputs';
import { Floats, floats, Ints, ints, roundUpToFour, sumOfFour, transpose } from './memory';

// The terms of the factor in `scaleByOpposite`.
const LEAST_SUPPORT: f32 = 0.05;
const OPPOSITE_WEIGHT: f32 = 1.5;
const NEARBY_WEIGHT: f32 = 0.9;

/** Matrices have a row for each predicted word and a column for each given word, padded with zeros to fours. */
@unmanaged
export class Direction {
  /** The predicted side. */
  side: Side;
  opposite: Direction;
  /** The predicted words. */
  words: Ints;
  length: i32;
  paddedLength: i32;
  emissions: Floats;
  posteriors: Floats;
  /** The opposite direction's posteriors, transposed. */
  oppositePosteriors: Floats;
  // For each predicted word:
  nullEmissions: Floats;
  nullPosteriors: Floats;
  unigrams: Floats;
  unigramScales: Floats;
  /** Where its context's row starts in a jump table. Index -1 is the start of the sentence. */
  jumpRows: Ints;
  /** The given position that it picks, or -1. */
  choices: Ints;

  /** Makes room for pairs of up to `longest` tokens a side. */
  reserve(side: Side, opposite: Direction, longest: i32): void {
    const size = roundUpToFour(longest);
    this.side = side;
    this.opposite = opposite;
    this.emissions = floats(size * size);
    this.posteriors = floats(size * size);
    this.oppositePosteriors = floats(size * size);
    this.nullEmissions = floats(size);
    this.nullPosteriors = floats(size);
    this.unigrams = floats(size);
    this.unigramScales = floats(size);
    this.jumpRows = ints(size + 1).from(1);
    this.jumpRows[-1] = SENTENCE_START * JUMP_ROW;
    this.choices = ints(size);
  }

  readWords(pair: i32): void {
    const side = this.side;
    this.words = side.words.from(side.offsets[pair]);
    this.length = side.length(pair);
    this.paddedLength = roundUpToFour(this.length);
    for (let at = 0; at < this.length; at++) {
      const fields = side.fields.from(WORD_FIELDS * this.words[at]);
      this.nullEmissions[at] = fields[NULL_EMISSION];
      this.unigrams[at] = fields[UNIGRAM];
      this.unigramScales[at] = fields[UNIGRAM_SCALE];
      this.jumpRows[at] = side.contexts[this.words[at]] * JUMP_ROW;
    }
  }

  /** IBM Model 1, with a preference for the diagonal if `slope` is positive. */
  runModel1(slope: f32): void {
    const given = this.opposite.length;
    const width = this.opposite.paddedLength;
    const step = slope / f32(given);
    const firstPlaces = f32x4.mul(f32x4(0.5, 1.5, 2.5, 3.5), f32x4.splat(step));
    for (let row = 0; row < this.length; row++) {
      const emissions = this.emissions.from(row * width);
      const posteriors = this.posteriors.from(row * width);
      const place = (f32(row) + 0.5) / f32(this.length);
      let distances = f32x4.sub(firstPlaces, f32x4.splat(slope * place));
      let sums = f32x4.splat(0);
      for (let at = 0; at < width; at += 4) {
        const weighted = f32x4.div(emissions.four(at), f32x4.add(f32x4.splat(1), f32x4.abs(distances)));
        distances = f32x4.add(distances, f32x4.splat(4 * step));
        posteriors.setFour(at, weighted);
        sums = f32x4.add(sums, weighted);
      }
      const unlinked = this.nullEmissions[row] * f32(given);
      const scale: f32 = 1 / (sumOfFour(sums) + unlinked);
      this.nullPosteriors[row] = unlinked * scale;
      for (let at = 0; at < width; at += 4) posteriors.setFour(at, f32x4.mul(posteriors.four(at), f32x4.splat(scale)));
    }
  }

  transposeOpposite(): void {
    const opposite = this.opposite;
    clearPadding(opposite.posteriors, opposite.length, this.paddedLength);
    transpose(opposite.posteriors, opposite.paddedLength, this.paddedLength, this.oppositePosteriors);
  }

  /** Scales each emission by the opposite direction's posterior for the link, and for the neighbouring words' links to the same word. */
  scaleByOpposite(): void {
    const width = this.opposite.paddedLength;
    for (let row = 0; row < this.length; row++) {
      const emissions = this.emissions.from(row * width);
      const oppositePosteriors = this.oppositePosteriors.from(row * width);
      for (let at = 0; at < width; at += 4) {
        let nearby = f32x4.splat(0);
        if (row > 0) nearby = oppositePosteriors.four(at - width);
        if (row + 1 < this.length) nearby = f32x4.add(nearby, oppositePosteriors.four(at + width));
        const heard = f32x4.add(
          f32x4.mul(oppositePosteriors.four(at), f32x4.splat(OPPOSITE_WEIGHT)),
          f32x4.mul(nearby, f32x4.splat(NEARBY_WEIGHT)),
        );
        emissions.setFour(at, f32x4.mul(emissions.four(at), f32x4.add(heard, f32x4.splat(LEAST_SUPPORT))));
      }
    }
  }
}

function clearPadding(matrix: Floats, rows: i32, width: i32): void {
  for (let at = rows * width; at < roundUpToFour(rows) * width; at += 4) matrix.setFour(at, f32x4.splat(0));
}

/** Turns a pair's cells into the emissions of both directions. */
export function readPair(pair: i32, cells: Floats, source: Direction, target: Direction): void {
  source.readWords(pair);
  target.readWords(pair);
  const width = target.paddedLength;
  const untransposed = source.oppositePosteriors;
  const length = i32x4.splat(target.length);
  for (let row = 0; row < source.length; row++) {
    const values = cells.from(2 * (inputs.cellOffsets[pair] + row * target.length));
    const unigram = f32x4.splat(source.unigrams[row]);
    const unigramScale = f32x4.splat(source.unigramScales[row]);
    for (let at = 0; at < width; at += 4) {
      const inside = i32x4.lt_s(i32x4.add(i32x4.splat(at), i32x4(0, 1, 2, 3)), length);
      const low = values.four(2 * at);
      const high = values.four(2 * at + 4);
      const ofTarget = f32x4.add(
        v128.shuffle<f32>(low, high, 0, 2, 4, 6),
        f32x4.mul(unigramScale, target.unigrams.four(at)),
      );
      const ofSource = f32x4.add(
        v128.shuffle<f32>(low, high, 1, 3, 5, 7),
        f32x4.mul(unigram, target.unigramScales.four(at)),
      );
      untransposed.setFour(row * width + at, v128.and(ofTarget, inside));
      source.emissions.setFour(row * width + at, v128.and(ofSource, inside));
    }
  }
  clearPadding(untransposed, source.length, width);
  transpose(untransposed, source.paddedLength, width, target.emissions);
}

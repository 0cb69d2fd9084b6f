// Looks up every cell (one source token with one target token) of a shard, a source word at a time.
import { WORD_FIELDS } from '../layout';
import { inputs } from './inputs';
import { Floats, floats, Ints, ints } from './memory';

export const NO_TOKEN = -1;

@unmanaged
export class Cells {
  /** For each source word, its first token; for each token, the next one of the same word, and its pair. */
  firstTokens: Ints;
  nextTokens: Ints;
  tokenPairs: Ints;
  /**
   * Two for each cell: P(target word | source word) and the reverse, both without their unigram terms.
   * A pair's cells run by source position, then by target position.
   */
  values: Floats;

  fill(): void {
    this.chainTokens();
    this.values = floats(2 * inputs.cellOffsets[inputs.pairCount]);
    for (let at = 0; at < inputs.source.wordCount; at++) {
      const word = inputs.sourceOrder[at];
      if (this.firstTokens[word] === NO_TOKEN) continue;
      inputs.wordTable.show(word);
      inputs.stemTable.show(inputs.source.stems[word]);
      this.fillWord(word);
    }
  }

  private chainTokens(): void {
    const source = inputs.source;
    this.firstTokens = ints(source.wordCount);
    this.nextTokens = ints(source.offsets[inputs.pairCount]);
    this.tokenPairs = ints(source.offsets[inputs.pairCount]);
    for (let word = 0; word < source.wordCount; word++) this.firstTokens[word] = NO_TOKEN;
    for (let pair = inputs.pairCount - 1; pair >= 0; pair--) {
      if (!inputs.isAligned(pair)) continue;
      for (let token = source.offsets[pair + 1] - 1; token >= source.offsets[pair]; token--) {
        const word = source.words[token];
        this.nextTokens[token] = this.firstTokens[word];
        this.firstTokens[word] = token;
        this.tokenPairs[token] = pair;
      }
    }
  }

  private fillWord(word: i32): void {
    const target = inputs.target;
    const words = target.words;
    const stems = target.stems;
    const fields = target.fields;
    const wordCounts = inputs.wordTable.dense;
    const stemCounts = inputs.stemTable.dense;
    const own = inputs.source.fields.four(WORD_FIELDS * word);
    const scales = v128.shuffle<f32>(own, own, 1, 0, 3, 2);
    for (let token = this.firstTokens[word]; token !== NO_TOKEN; token = this.nextTokens[token]) {
      const pair = this.tokenPairs[token];
      const start = target.offsets[pair];
      const end = target.offsets[pair + 1];
      let cell = this.values.address(
        2 * (inputs.cellOffsets[pair] + (token - inputs.source.offsets[pair]) * (end - start)),
      );
      for (let at = start; at < end; at++, cell += 8) {
        const other = words[at];
        // The lanes are the word pair's two counts, and the stem pair's.
        const counts = v128.load64_lane(
          stemCounts.address(2 * stems[other]),
          v128.load64_zero(wordCounts.address(2 * other)),
          1,
        );
        const terms = f32x4.mul(f32x4.mul(counts, scales), fields.four(WORD_FIELDS * other));
        v128.store64_lane(cell, f32x4.add(terms, v128.shuffle<f64>(terms, terms, 1, 0)), 0);
      }
    }
  }
}

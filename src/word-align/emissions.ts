import { withCapacity } from '../core/arrays.js';
import { rowCount } from '../core/rows.js';
import {
  type AlignmentModel,
  type IndexedCounts,
  PAIR_SCALE,
  STEM_SCALE,
  STEM_SHARE,
  UNIGRAM,
  UNIGRAM_SCALE,
  WORD_FIELDS,
} from './model.js';
import { cellCount, NO_TOKEN, Occurrences, type Shard } from './shard.js';

/** One row of a sparse table at a time, spread out so that a look-up is one read. */
class DenseRow {
  readonly counts: Float32Array;
  private row = -1;

  constructor(
    private readonly table: IndexedCounts,
    targetCount: number,
  ) {
    this.counts = new Float32Array(2 * targetCount);
  }

  show(source: number): void {
    const { rows, offsets, targets, counts } = this.table;
    const dense = this.counts;
    const row = rows[source];
    if (row === this.row) return;
    if (this.row >= 0) {
      for (let at = offsets[this.row], end = offsets[this.row + 1]; at < end; at++)
        dense[2 * targets[at]] = dense[2 * targets[at] + 1] = 0;
    }
    this.row = row;
    if (row < 0) return;
    for (let at = offsets[row], end = offsets[row + 1]; at < end; at++) {
      dense[2 * targets[at]] = counts[2 * at];
      dense[2 * targets[at] + 1] = counts[2 * at + 1];
    }
  }
}

/** P(target word | source word) and the reverse, for every cell of a shard. */
export class Emissions {
  readonly occurrences: Occurrences;
  /** Two for each cell. A pair's cells run by source position, then by target position. */
  values: Float32Array = new Float32Array();
  /** For each pair, where it starts in `values`. */
  starts: Int32Array = new Int32Array();
  private readonly wordRow: DenseRow;
  private readonly stemRow: DenseRow;

  constructor(private readonly model: AlignmentModel) {
    this.occurrences = new Occurrences(model.source.stems.length);
    this.wordRow = new DenseRow(model.words, model.target.stems.length);
    this.stemRow = new DenseRow(model.stems, model.target.stemCount);
  }

  fill(shard: Shard): void {
    const pairs = rowCount(shard.source);
    this.starts = withCapacity(this.starts, pairs + 1);
    for (let pair = 0; pair < pairs; pair++) this.starts[pair + 1] = this.starts[pair] + 2 * cellCount(shard, pair);
    if (this.values.length < this.starts[pairs]) this.values = new Float32Array(1.125 * this.starts[pairs]);
    this.occurrences.index(shard);
    const { byStem, stems } = this.model.source;
    for (let at = 0; at < byStem.length; at++) {
      const word = byStem[at];
      if (this.occurrences.first[word] === NO_TOKEN) continue;
      this.wordRow.show(word);
      this.stemRow.show(stems[word]);
      this.fillWord(shard, word);
    }
  }

  private fillWord({ source, target }: Shard, word: number): void {
    const { values, starts } = this;
    const { first, next, pairs } = this.occurrences;
    const { fields, stems } = this.model.target;
    const own = this.model.source.fields;
    const at = WORD_FIELDS * word;
    const pairScale = own[at + PAIR_SCALE];
    const stemScale = own[at + STEM_SCALE];
    const unigramScale = own[at + UNIGRAM_SCALE];
    const stemShare = own[at + STEM_SHARE];
    const unigram = own[at + UNIGRAM];
    const wordCounts = this.wordRow.counts;
    const stemCounts = this.stemRow.counts;
    const others = target.values;
    for (let token = first[word]; token !== NO_TOKEN; token = next[token]) {
      const pair = pairs[token];
      const start = target.offsets[pair] | 0;
      const end = target.offsets[pair + 1] | 0;
      let cell = starts[pair] + 2 * (token - source.offsets[pair]) * (end - start);
      for (let j = start; j < end; j++, cell += 2) {
        const other = others[j];
        const stem = stems[other];
        const field = WORD_FIELDS * other;
        values[cell] =
          wordCounts[2 * other] * pairScale +
          stemCounts[2 * stem] * stemScale * fields[field + STEM_SHARE] +
          unigramScale * fields[field + UNIGRAM];
        values[cell + 1] =
          wordCounts[2 * other + 1] * fields[field + PAIR_SCALE] +
          stemCounts[2 * stem + 1] * fields[field + STEM_SCALE] * stemShare +
          fields[field + UNIGRAM_SCALE] * unigram;
      }
    }
  }
}

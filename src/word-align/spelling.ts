import type { Rows } from '../core/rows.js';

/** Only so many code units of a word are compared: one for each bit of an integer. */
const LONGEST = 32;
/** Shorter words are often alike by chance. */
const CONVINCING_LENGTH = 6;

/** Compares one word with many, by the bit-parallel longest common subsequence of Crochemore et al. (2001). */
export class SpellingMatcher {
  /** By code unit: a bit for each place where the word has it. */
  private readonly places = new Int32Array(1 << 16);
  private start = 0;
  private length = 0;

  constructor(
    private readonly sources: Rows<Uint16Array>,
    private readonly targets: Rows<Uint16Array>,
  ) {}

  setSource(source: number): void {
    const { offsets, values } = this.sources;
    for (let i = 0; i < this.length; i++) this.places[values[this.start + i]] = 0;
    this.start = offsets[source];
    this.length = Math.min(LONGEST, offsets[source + 1] - this.start);
    for (let i = 0; i < this.length; i++) this.places[values[this.start + i]] |= 1 << i;
  }

  /**
   * How strongly the spelling of two words suggests that they translate each other: from 0, when their longest common
   * subsequence covers half of the longer one or less, to 1 for the same long word.
   */
  likeness(target: number): number {
    const { offsets, values } = this.targets;
    const start = offsets[target];
    const length = Math.min(LONGEST, offsets[target + 1] - start);
    const longer = Math.max(this.length, length);
    const shorter = Math.min(this.length, length);
    if (2 * shorter <= longer) return 0;
    // Each zero bit stands for one unit of the subsequence.
    let open = -1;
    for (let at = start; at < start + length; at++) {
      const matches = open & this.places[values[at]];
      open = (open + matches) | (open ^ matches);
    }
    let common = 0;
    for (let bits = ~open; bits !== 0; bits &= (bits - 1) | 0) common++;
    return Math.max(0, (2 * common) / longer - 1) * Math.min(1, shorter / CONVINCING_LENGTH);
  }
}

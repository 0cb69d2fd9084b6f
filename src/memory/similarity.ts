/** How alike two source texts are, as translators' tools count it. */
import { takeAccessKey } from '../message/access-keys.js';

/** A stored pair whose source is like the text that was asked for. */
export interface Match {
  readonly source: string;
  readonly target: string;
  /** From 0 to 100. At 100 the sources differ at most in capitals, spacing and the access key. */
  readonly similarity: number;
}

/** Below this, two texts have little more in common than any two of their language. */
export const LEAST_SIMILARITY = 50;

/** The text without what makes no difference to its wording. */
export function comparable(text: string): string {
  const plain = takeAccessKey(text, () => true).text;
  return plain.normalize().toLowerCase().replaceAll('i\u0307', 'i').replace(/\s+/g, ' ').trim();
}

const BLOCK = 32;
/** For each UTF-16 unit, the places where the present block has it. It is left all zeros. */
const placesOfUnit = new Int32Array(2 ** 16);

/** Levenshtein's distance, with 32 rows of the table in each integer (Myers 1999; Hyyrö 2003). */
export function editDistance(first: string, second: string): number {
  // From one column to the next, along the lower edge of the blocks done so far: -1, 0 or 1.
  const steps = new Int8Array(second.length).fill(1);
  for (let start = 0; start < first.length; start += BLOCK) {
    const rows = Math.min(BLOCK, first.length - start);
    for (let row = 0; row < rows; row++) placesOfUnit[first.charCodeAt(start + row)] |= 1 << row;
    let [rising, falling] = [-1, 0];
    for (let column = 0; column < second.length; column++) {
      const [carriesRise, carriesFall] = [Number(steps[column] > 0), Number(steps[column] < 0)];
      const equal = placesOfUnit[second.charCodeAt(column)];
      const vertical = equal | falling;
      const horizontal = ((((equal | carriesFall) & rising) + rising) ^ rising) | equal | carriesFall;
      const rightRising = falling | ~(horizontal | rising);
      const rightFalling = rising & horizontal;
      steps[column] = ((rightRising >>> (rows - 1)) & 1) - ((rightFalling >>> (rows - 1)) & 1);
      const shiftedRising = (rightRising << 1) | carriesRise;
      rising = (rightFalling << 1) | carriesFall | ~(vertical | shiftedRising);
      falling = shiftedRising & vertical;
    }
    for (let row = 0; row < rows; row++) placesOfUnit[first.charCodeAt(start + row)] = 0;
  }
  return steps.reduce((distance, step) => distance + step, first.length);
}

/** Of two `comparable` texts: 100 × (1 − edit distance / the longer one's length), rounded down. */
export function similarityOf(first: string, second: string): number {
  const longer = Math.max(first.length, second.length, 1);
  return Math.floor((100 * (longer - editDistance(first, second))) / longer);
}

import type { Rows } from '../core/rows.js';

/** Only so many code units of a word are compared. */
const LONGEST = 64;
/** Shorter words are often alike by chance. */
const CONVINCING_LENGTH = 6;

const lengths = new Int32Array(LONGEST + 1);

/**
 * How strongly the spelling of two words suggests that they translate each other: from 0, when their longest common
 * subsequence covers half of the longer one or less, to 1 for the same long word.
 */
export function spellingLikeness(
  sources: Rows<Uint16Array>,
  source: number,
  targets: Rows<Uint16Array>,
  target: number,
): number {
  const sourceStart = sources.offsets[source];
  const targetStart = targets.offsets[target];
  const sourceLength = Math.min(LONGEST, sources.offsets[source + 1] - sourceStart);
  const targetLength = Math.min(LONGEST, targets.offsets[target + 1] - targetStart);
  const longer = Math.max(sourceLength, targetLength);
  if (2 * Math.min(sourceLength, targetLength) <= longer) return 0;
  for (let j = 0; j <= targetLength; j++) lengths[j] = 0;
  for (let i = 0; i < sourceLength; i++) {
    const unit = sources.values[sourceStart + i];
    for (let j = 1, diagonal = 0; j <= targetLength; j++) {
      const above = lengths[j];
      lengths[j] = unit === targets.values[targetStart + j - 1] ? diagonal + 1 : Math.max(above, lengths[j - 1]);
      diagonal = above;
    }
  }
  return (
    Math.max(0, (2 * lengths[targetLength]) / longer - 1) *
    Math.min(1, sourceLength / CONVINCING_LENGTH, targetLength / CONVINCING_LENGTH)
  );
}

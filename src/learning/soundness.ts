import type { ExtraOption } from '../decode/translation.js';
import { KEEPS_NAME, slotOf } from '../meaning/guard.js';
import { withoutAccents } from '../meaning/learn-names.js';
import type { AdaptedSentence, StoredSentence } from './example.js';

/** A word that a person has translated is no name to be copied. */
function isTranslatedIn({ age, words }: StoredSentence, word: string): boolean {
  const bare = withoutAccents(word);
  return age !== undefined && words.source.includes(word) && !words.target.map(withoutAccents).includes(bare);
}

/**
 * Whether an option from an example passes the guard that the table's pairs must pass. With `slotsAreChecked`, it may
 * hold several codes.
 */
export function isSound(
  { start, end, target, links = [] }: ExtraOption,
  { words, demands, guard }: AdaptedSentence,
  example: StoredSentence | undefined,
  slotsAreChecked = false,
): boolean {
  if (!guard) return true;
  const source = words.slice(start, end);
  const judged = (side: readonly string[]): readonly string[] =>
    slotsAreChecked ? side.filter((word) => slotOf(word) === undefined) : side;
  const meets = (kind: string, at: number): boolean =>
    guard.wordsMeet({ source, target }, kind, at) ||
    (kind === KEEPS_NAME &&
      example !== undefined &&
      isTranslatedIn(example, source[at]) &&
      links.some((link) => link.source === at));
  return (
    guard.accepts({ source: judged(source), target: judged(target) }) &&
    demands.every(({ kind, position }) => position < start || position >= end || meets(kind, position - start))
  );
}

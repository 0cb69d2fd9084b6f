import { InputError, type Place } from '../../core/errors.js';
import { MAX_SENTENCE_TOKENS, MAX_TREE_DEPTH } from '../../core/limits.js';
import { NO_PARENT } from '../../syntax/trees.js';

const LIMITS = { tokens: MAX_SENTENCE_TOKENS, levels: MAX_TREE_DEPTH, nodes: NO_PARENT - MAX_SENTENCE_TOKENS };

/** Refuses a tree in a file that has grown past a limit. */
export function checkTreeLimit(unit: keyof typeof LIMITS, count: number, place: Place): void {
  if (count <= LIMITS[unit]) return;
  throw new InputError(`this tree is past the limit of ${LIMITS[unit]} ${unit}. Check where it should end.`, place);
}

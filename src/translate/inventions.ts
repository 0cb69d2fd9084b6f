import type { PairFilter } from '../decode/option-pool.js';
import { isCode, isProtectedToken } from '../text/protected-tokens.js';
import { Vocabulary, type VocabularyData } from '../text/vocabulary.js';

const [NOT_LOOKED_UP, WORD, NUMBER, CODE] = [0, 1, 2, 3];

/**
 * The source's numbers and codes never reach the table, so a pair that gives one owes it to a faulty word link.
 * The exception is one word for one number, as `zwölf` for `12`.
 */
export function inventsNothing(targetWords: VocabularyData): PairFilter {
  const words = new Vocabulary(targetWords);
  const kinds = new Uint8Array(words.size);
  const kindOf = (id: number): number => {
    if (kinds[id] === NOT_LOOKED_UP) {
      const word = words.wordOf(id);
      kinds[id] = isProtectedToken(word) ? (isCode(word) ? CODE : NUMBER) : WORD;
    }
    return kinds[id];
  };
  return ({ source, target }) =>
    source.length === 1 && target.length === 1 ? kindOf(target[0]) !== CODE : target.every((id) => kindOf(id) === WORD);
}

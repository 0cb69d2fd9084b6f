/** Tells from a model's words whether pairs have their languages the wrong way round. */
import { mapSides, otherSide, type Side, type Sides } from '../corpus/corpus.js';
import { searchWords } from '../memory/search-words.js';
import { UNKNOWN_WORD, Vocabulary, type VocabularyData } from '../text/vocabulary.js';

/** `source` is true if most of the sources' words are known only as target words, and `target` likewise. */
export function misplacedSides(pairs: readonly Sides<string>[], vocabularies: Sides<VocabularyData>): Sides<boolean> {
  const known = mapSides(vocabularies, (data) => new Vocabulary(data));
  const isKnown = (word: string, side: Side): boolean => known[side].idOf(word) !== UNKNOWN_WORD;
  return mapSides(known, (_, side) => {
    const words = pairs.flatMap((pair) => searchWords(pair[side]));
    const misplaced = words.filter((word) => isKnown(word, otherSide(side)) && !isKnown(word, side));
    return misplaced.length > words.length / 2;
  });
}

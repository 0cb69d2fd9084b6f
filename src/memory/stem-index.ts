/** The inverted index of a corpus's source sentences. */
import { sharedArray } from '../core/arrays.js';
import { type Rows, row, runningTotals } from '../core/rows.js';
import type { EncodedText } from '../corpus/corpus.js';
import { UNKNOWN_WORD, Vocabulary, VocabularyBuilder, type VocabularyData } from '../text/vocabulary.js';
import type { StemSearch } from './candidates.js';
import { distinctStems } from './search-words.js';

export interface StemIndexData {
  readonly stems: VocabularyData;
  /** For each stem, the sources that have it. */
  readonly postings: Rows<Uint32Array>;
  /** For each source, the number of its distinct stems. */
  readonly sizes: Uint16Array;
}

/** Source `i` of the index is sentence `chosen[i]` of the text. */
export function buildStemIndex({ vocabulary, sentences }: EncodedText, chosen: ArrayLike<number>): StemIndexData {
  const stems = new VocabularyBuilder();
  const stemsOfToken = new Vocabulary(vocabulary)
    .words()
    .map((token) => distinctStems(token).map((stem) => stems.add(stem)));
  const forEachPosting = (visit: (stem: number, source: number) => void): void => {
    const lastSource = new Int32Array(stems.size).fill(-1);
    for (let source = 0; source < chosen.length; source++) {
      for (let at = sentences.offsets[chosen[source]]; at < sentences.offsets[chosen[source] + 1]; at++) {
        for (const stem of stemsOfToken[sentences.values[at]]) {
          if (lastSource[stem] !== source) visit(stem, source);
          lastSource[stem] = source;
        }
      }
    }
  };
  const lengths = new Uint32Array(stems.size);
  const sizes = sharedArray(Uint16Array, chosen.length);
  forEachPosting((stem, source) => {
    lengths[stem]++;
    sizes[source]++;
  });
  const offsets = runningTotals(lengths);
  const values = sharedArray(Uint32Array, offsets[stems.size]);
  const next = Uint32Array.from(offsets);
  forEachPosting((stem, source) => {
    values[next[stem]++] = source;
  });
  return { stems: stems.build(), postings: { offsets, values }, sizes };
}

export function openStemIndex({ stems, postings, sizes }: StemIndexData): StemSearch {
  const vocabulary = new Vocabulary(stems);
  return {
    sizes,
    postingsOf(stem) {
      const id = vocabulary.idOf(stem);
      return id === UNKNOWN_WORD ? [] : row(postings, id);
    },
  };
}

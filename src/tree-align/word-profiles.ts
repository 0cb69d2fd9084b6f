/** What a corpus shows of each word with no parser, dictionary or knowledge of the language. */

import { sharedArray } from '../core/arrays.js';
import type { DiskArray } from '../core/disk-array.js';
import { countWords, type EncodedText } from '../corpus/corpus.js';
import { Vocabulary } from '../text/vocabulary.js';

/** Columns by word id. */
export interface WordProfiles {
  /** How much a word says about its phrase: 0 for punctuation, little for short common words, near 1 for rare ones. */
  readonly content: Float32Array;
  /** In characters, with one for the space; 0 for punctuation. */
  readonly length: Uint8Array;
}

/** A short word that makes up this share of the text has half the content of a rare one. */
const HALF_CONTENT_SHARE = 0.005;
/** Keeps the words of a tiny corpus from all looking common. */
const LEAST_TOKENS = 2000;
/** Function words are short. A longer word that is common is more likely to be the corpus's subject. */
const SHORT_WORD = 3;
const LEAST_CONTENT = 0.1;
const LONGEST_WORD = 40;
const WORDLIKE = /[^\p{P}`´]|[%‰&§]/u;

export function profileWords(text: EncodedText<DiskArray>): WordProfiles {
  const vocabulary = new Vocabulary(text.vocabulary);
  const counts = countWords(text);
  const half = HALF_CONTENT_SHARE * Math.max(LEAST_TOKENS, text.sentences.values.length);
  const content = sharedArray(Float32Array, vocabulary.size);
  const length = sharedArray(Uint8Array, vocabulary.size);
  for (let id = 0; id < vocabulary.size; id++) {
    const word = vocabulary.wordOf(id);
    if (!WORDLIKE.test(word)) continue;
    const shortness = Math.min(1, (SHORT_WORD / word.length) ** 3);
    content[id] = Math.max(LEAST_CONTENT, half / (half + shortness * counts[id]));
    length[id] = Math.min(LONGEST_WORD, word.length) + 1;
  }
  return { content, length };
}

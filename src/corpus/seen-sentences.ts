import { PairIndex } from '../core/pair-index.js';
import { row, rowCount } from '../core/rows.js';
import { Vocabulary, VocabularyBuilder } from '../text/vocabulary.js';
import type { EncodedText } from './corpus.js';

const ROOT = -1;

/** The places of the test sentences that occur in training too, whatever their case. */
export function seenSentences(test: EncodedText, training: EncodedText): number[] {
  const words = new VocabularyBuilder();
  const lowerIds = (text: EncodedText): number[] =>
    new Vocabulary(text.vocabulary).words().map((word) => words.add(word.toLowerCase()));
  const [testIds, trainingIds] = [lowerIds(test), lowerIds(training)];
  const trie = new PairIndex();
  const ends = Array.from({ length: rowCount(test.sentences) }, (_, sentence) =>
    row(test.sentences, sentence).reduce((node, word) => trie.add(node, testIds[word]), ROOT),
  );
  const reached = new Uint8Array(trie.size);
  const { offsets, values } = training.sentences;
  for (let sentence = 0; sentence < rowCount(training.sentences); sentence++) {
    for (let at = offsets[sentence], node = ROOT; at < offsets[sentence + 1]; at++) {
      node = trie.find(node, trainingIds[values[at]]);
      if (node < 0) break;
      if (at + 1 === offsets[sentence + 1]) reached[node] = 1;
    }
  }
  return ends.flatMap((node, sentence) => (node !== ROOT && reached[node] ? [sentence] : []));
}

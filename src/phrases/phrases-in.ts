import { PairIndex } from '../core/pair-index.js';
import { type Rows, rowCount } from '../core/rows.js';

/** How many of the `most` words from a position occur together in the indexed sentences. */
export type PhraseMatcher = (tokens: Int32Array, position: number, most: number) => number;

/** Indexes the phrases of at most `longest` words in some sentences. */
export function phrasesIn(sentences: Rows<Int32Array>, longest: number): PhraseMatcher {
  const { offsets, values } = sentences;
  // Entry `i` is node `i + 1`, as (parent, word).
  const trie = new PairIndex();
  for (let sentence = 0; sentence < rowCount(sentences); sentence++) {
    for (let start = offsets[sentence]; start < offsets[sentence + 1]; start++) {
      const end = Math.min(start + longest, offsets[sentence + 1]);
      for (let at = start, node = 0; at < end; at++) node = trie.add(node, values[at]) + 1;
    }
  }
  return (tokens, position, most) => {
    let length = 0;
    for (let node = 0; length < most; length++) {
      node = trie.find(node, tokens[position + length]) + 1;
      if (node === 0) break;
    }
    return length;
  };
}

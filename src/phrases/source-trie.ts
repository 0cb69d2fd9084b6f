import { indicesByKey, type Rows, row } from '../core/rows.js';

/** The source phrases of a table. A node is a phrase; its parent is that phrase without its last word. */
export interface SourceTrie {
  /** Each node's last word. */
  readonly words: Int32Array;
  readonly parents: Int32Array;
  /** Each node's children, by ascending word id. */
  readonly children: Rows<Int32Array>;
}

/** The node of the empty phrase. Its word and parent mean nothing. */
export const ROOT_PHRASE = 0;
/** No source phrase of the table starts with these words. */
export const NO_PHRASE = -1;

/** Adds the child lists to nodes that come in any order. */
export function linkTrie(words: Int32Array, parents: Int32Array): SourceTrie {
  const children = indicesByKey(parents, words.length, ROOT_PHRASE + 1);
  const { values } = children;
  for (let at = 1; at < values.length; at++) {
    const parent = parents[values[at]];
    const isOutOfOrder = parents[values[at - 1]] === parent && words[values[at - 1]] > words[values[at]];
    if (isOutOfOrder) row(children, parent).sort((a, b) => words[a] - words[b]);
  }
  return { words, parents, children };
}

export function findChild({ words, children }: SourceTrie, node: number, word: number): number {
  let low = children.offsets[node];
  let high = children.offsets[node + 1];
  while (low < high) {
    const middle = (low + high) >>> 1;
    const child = children.values[middle];
    if (words[child] === word) return child;
    if (words[child] < word) low = middle + 1;
    else high = middle;
  }
  return NO_PHRASE;
}

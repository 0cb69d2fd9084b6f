import { sharedArray } from '../core/arrays.js';
import { type Rows, row } from '../core/rows.js';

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
  const offsets = sharedArray(Uint32Array, words.length + 1);
  for (let node = 1; node < words.length; node++) offsets[parents[node] + 1]++;
  for (let node = 0; node < words.length; node++) offsets[node + 1] += offsets[node];
  const children = { offsets, values: sharedArray(Int32Array, words.length - 1) };
  const next = offsets.slice();
  const unsorted = new Uint8Array(words.length);
  for (let node = 1; node < words.length; node++) {
    const parent = parents[node];
    const at = next[parent]++;
    children.values[at] = node;
    if (at > offsets[parent] && words[children.values[at - 1]] > words[node]) unsorted[parent] = 1;
  }
  for (let node = unsorted.indexOf(1); node >= 0; node = unsorted.indexOf(1, node + 1)) {
    row(children, node).sort((a, b) => words[a] - words[b]);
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

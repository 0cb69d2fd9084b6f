import { sharedArray, withCapacity } from '../core/arrays.js';
import { PairIndex } from '../core/pair-index.js';
import { BlockWriter, NEXT, PROBABILITY, SLOT_SIZE, toUnits, WORD } from './context-records.js';
import { type LanguageModelData, MARKER_COUNT, markersOf } from './language-model.js';
import { EMPTY_STATE, FIRST_STATE } from './state-space.js';

/** KenLM's log10 probability for unknown words, in a model that has none. */
const UNLISTED_UNKNOWN = -100;
const UNLISTED = -(2 ** 31);
const NONE = -1;

/**
 * Builds a model from another tool's n-grams, in any order. Pruning may have removed the prefix or the suffix of an
 * n-gram, so suffixes are found as Aho and Corasick find failure links, and a missing prefix gets its backed-off score.
 */
export class NgramList {
  /** Node `idCount + i` is pair `i`: a prefix's node and a word. A unigram's node is its word. */
  private readonly trie: PairIndex;
  private readonly idCount: number;
  private probabilities: Int32Array;
  private backoffs: Int32Array;

  constructor(
    private readonly order: number,
    private readonly vocabularySize: number,
    expectedSize: number,
  ) {
    this.idCount = vocabularySize + MARKER_COUNT;
    this.trie = new PairIndex(expectedSize);
    this.probabilities = new Int32Array(this.idCount + expectedSize).fill(UNLISTED, 0, this.idCount);
    this.backoffs = new Int32Array(this.probabilities.length);
  }

  /** Both values are log10. Of two equal n-grams, the first counts. Every word of the vocabulary needs a unigram. */
  add(words: ArrayLike<number>, probability: number, backoff: number): void {
    const { trie, idCount } = this;
    if (idCount + trie.size + words.length > this.backoffs.length) {
      this.probabilities = withCapacity(this.probabilities, idCount + trie.size + words.length);
      this.backoffs = withCapacity(this.backoffs, this.probabilities.length);
    }
    let node = words[0];
    for (let i = 1; i < words.length; i++) {
      const fresh = idCount + trie.size;
      node = idCount + trie.add(node, words[i]);
      if (node === fresh) this.probabilities[node] = UNLISTED;
    }
    if (this.probabilities[node] !== UNLISTED) return;
    this.probabilities[node] = toUnits(probability);
    this.backoffs[node] = words.length < this.order ? toUnits(backoff) : 0;
  }

  build(): LanguageModelData {
    const { order, vocabularySize, idCount, trie, probabilities } = this;
    const { unknown } = markersOf(vocabularySize);
    if (probabilities[unknown] === UNLISTED) probabilities[unknown] = toUnits(UNLISTED_UNKNOWN);
    const { lengths, followers, ngramCounts, shortestFirst } = this.measure();

    const contexts = { size: 0, length: new Uint8Array(lengths.length), suffix: new Int32Array(lengths.length) };
    const contextFollowers = new Int32Array(lengths.length);
    const contextBackoffs = new Int32Array(lengths.length);
    const suffixes = new Int32Array(lengths.length).fill(NONE);
    // By node: its longest suffix, itself included, that can change a later score.
    const contextOf = new Int32Array(lengths.length);
    for (let i = 0; i < shortestFirst.length; i++) {
      const node = shortestFirst[i];
      if (node >= idCount) this.linkSuffix(node, suffixes);
      contextOf[node] = node < idCount ? NONE : contextOf[suffixes[node]];
      if (followers[node] === 0 && this.backoffs[node] === 0) continue;
      const context = contexts.size++;
      contexts.length[context] = lengths[node];
      contexts.suffix[context] = contextOf[node];
      contextFollowers[context] = followers[node];
      contextBackoffs[context] = this.backoffs[node];
      contextOf[node] = context;
    }

    const writer = new BlockWriter(contexts, contextFollowers, contextBackoffs);
    const stateAfter = (node: number): number =>
      contextOf[node] === NONE ? EMPTY_STATE : FIRST_STATE + writer.records[contextOf[node]];
    const unigrams = sharedArray(Int32Array, SLOT_SIZE * idCount);
    for (let word = 0; word < idCount; word++) {
      unigrams[SLOT_SIZE * word + WORD] = word;
      unigrams[SLOT_SIZE * word + PROBABILITY] = probabilities[word];
      unigrams[SLOT_SIZE * word + NEXT] = stateAfter(word);
    }
    for (let pair = 0; pair < trie.size; pair++) {
      const node = idCount + pair;
      writer.add(contextOf[trie.pairs[2 * pair]], trie.pairs[2 * pair + 1], probabilities[node], stateAfter(node));
    }
    return { order, vocabularySize, ngramCounts, unigrams, blocks: [writer.block] };
  }

  private measure() {
    const { idCount, trie } = this;
    const lengths = new Uint8Array(idCount + trie.size).fill(1);
    const followers = new Int32Array(lengths.length);
    const ngramCounts = Array.from({ length: this.order }, (_, n) => (n === 0 ? idCount : 0));
    for (let pair = 0; pair < trie.size; pair++) {
      const prefix = trie.pairs[2 * pair];
      lengths[idCount + pair] = lengths[prefix] + 1;
      followers[prefix]++;
      ngramCounts[lengths[prefix]]++;
    }
    const next = ngramCounts.map((_, n) => ngramCounts.slice(0, n).reduce((sum, count) => sum + count, 0));
    const shortestFirst = new Int32Array(lengths.length);
    for (let node = 0; node < lengths.length; node++) shortestFirst[next[lengths[node] - 1]++] = node;
    return { lengths, followers, ngramCounts, shortestFirst };
  }

  private linkSuffix(node: number, suffixes: Int32Array): void {
    const { trie, idCount, probabilities, backoffs } = this;
    const prefix = trie.pairs[2 * (node - idCount)];
    const word = trie.pairs[2 * (node - idCount) + 1];
    let backoff = backoffs[prefix];
    suffixes[node] = word;
    for (let context = suffixes[prefix]; context !== NONE; context = suffixes[context]) {
      const pair = trie.find(context, word);
      if (pair >= 0) {
        suffixes[node] = idCount + pair;
        break;
      }
      backoff += backoffs[context];
    }
    if (probabilities[node] !== UNLISTED) return;
    probabilities[node] = Math.max(UNLISTED + 1, backoff + probabilities[suffixes[node]]);
  }
}

/** Word classes from a treebank's tags. They suit rare words, which clustering has too little evidence for. */
import { sharedArray } from '../core/arrays.js';
import { row, rowCount } from '../core/rows.js';
import { countWords, type EncodedText } from '../corpus/corpus.js';
import { commonestFirst } from '../corpus/word-classes.js';
import { Vocabulary, VocabularyBuilder, vocabularySize } from '../text/vocabulary.js';
import { NODE_END, NODE_FIELDS, NODE_LABEL, NODE_PARENT, NODE_START, type Trees } from './trees.js';

/** For each word, the label that it most often has in the trees, by a majority vote (Boyer and Moore 1991). */
export function usualTags({ vocabulary, sentences }: EncodedText, trees: Trees | undefined): Uint16Array {
  const tags = sharedArray(Uint16Array, vocabularySize(vocabulary));
  if (!trees) return tags;
  const { nodes } = trees;
  const leads = new Uint32Array(tags.length);
  for (let sentence = 0; sentence < rowCount(nodes); sentence++) {
    const [words, fields] = [row(sentences, sentence), row(nodes, sentence)];
    for (let node = 0, at = 0; at < fields.length; node++, at += NODE_FIELDS) {
      const hasChild = fields[at + NODE_FIELDS + NODE_PARENT] === node;
      if (hasChild) continue;
      // The parts of a split compound share its node.
      for (let position = fields[at + NODE_START]; position < fields[at + NODE_END]; position++) {
        const word = words[position];
        if (leads[word] === 0) tags[word] = fields[at + NODE_LABEL];
        leads[word] += tags[word] === fields[at + NODE_LABEL] ? 1 : -1;
      }
    }
  }
  return tags;
}

export interface TagClassOptions {
  /** So many of the commonest words are each a class of their own. */
  readonly ownClasses: number;
  /** Any other word's class is its tag and this many of its last letters, which often show agreement. */
  readonly endingLetters: number;
}

const MOST_CLASSES = 2 ** 16 - 1;

/** For each word, its class. */
export function tagClasses(text: EncodedText, tags: Uint16Array, options: TagClassOptions): Uint16Array {
  const words = new Vocabulary(text.vocabulary);
  const names = new VocabularyBuilder();
  const classes = sharedArray(Uint16Array, words.size);
  for (const [rank, id] of commonestFirst(countWords(text)).entries()) {
    const word = words.wordOf(id);
    const name =
      rank < options.ownClasses ? word : `${tags[id]} ${word.slice(Math.max(0, word.length - options.endingLetters))}`;
    classes[id] = Math.min(MOST_CLASSES, names.add(name));
  }
  return classes;
}

import { sharedCopy } from '../../core/arrays.js';
import { addTo, commonest, countItems } from '../../core/counts.js';
import { encodeText, mapWords } from '../../corpus/corpus.js';
import { clusterWords } from '../../corpus/word-classes.js';
import { Vocabulary, VocabularyBuilder } from '../../text/vocabulary.js';
import { featureNames, NO_CLASS, normalForm, WORD_FEATURE, type WordFeaturesData } from './word-features.js';

export const WORD_CLASSES = 254;

/** A rarer word gets no class, so that the network learns what to do with a word that it has never seen. */
const CLASS_COUNT_FLOOR = 2;
/** A feature needs this weight of words. A treebank token weighs 1, and a token of plain text this much. */
const FEATURE_FLOOR = 2;
const PLAIN_TOKEN_WEIGHT = 0.25;
/** These keep a model under 8 MB. */
const MAX_FEATURES = 44_000;
const MAX_CLASSED_WORDS = 60_000;

type Sentences = readonly (readonly string[])[];

/** Clusters the words of both texts, and chooses the features that get an embedding. */
export function learnFeatures(annotated: Sentences, plain: Sentences): WordFeaturesData {
  const text = mapWords(encodeText([...annotated, ...plain]), normalForm);
  const forms = new Vocabulary(text.vocabulary);
  const allClasses = clusterWords(text, WORD_CLASSES);
  const classed = commonest(countItems([text.sentences.values]), CLASS_COUNT_FLOOR, MAX_CLASSED_WORDS);
  const words = new VocabularyBuilder();
  for (const id of classed) words.add(forms.wordOf(id));
  const classes = sharedCopy(Uint16Array.from(classed, (id) => allClasses[id]));

  const weights = countItems(annotated);
  for (const [word, count] of countItems(plain)) addTo(weights, word, PLAIN_TOKEN_WEIGHT * count);
  const featureWeights = new Map<string, number>();
  for (const [word, weight] of weights) {
    const form = normalForm(word);
    for (const [feature, name] of featureNames(word, form, classes[words.idOf(form)] ?? NO_CLASS).entries()) {
      // An affix that one common word has is of no use to others, so no word counts for much.
      addTo(featureWeights, name, feature === WORD_FEATURE ? weight : Math.min(weight, FEATURE_FLOOR / 3));
    }
  }
  const names = new VocabularyBuilder();
  for (let wordClass = NO_CLASS; wordClass < WORD_CLASSES; wordClass++) names.add(`c${wordClass}`);
  for (const name of commonest(featureWeights, FEATURE_FLOOR, MAX_FEATURES)) names.add(name);
  return { names: names.build(), words: words.build(), classes };
}

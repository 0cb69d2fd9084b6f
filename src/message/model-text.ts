/** A corpus as the models see it. Every token keeps its position, so links and trees still fit. */
import { row, rowCount } from '../core/rows.js';
import { type EncodedText, mapWords } from '../corpus/corpus.js';
import type { CaseRules } from '../text/casing.js';
import { Vocabulary, VocabularyBuilder } from '../text/vocabulary.js';
import { findPairs } from './marks.js';
import { modelWord, NUMBER_CODE, pluralCode, QUOTE } from './model-words.js';
import { categoryOfForm } from './plurals.js';

/** `pluralForms` has a number from `pluralFormOf` for each sentence. */
export function modelText(cased: EncodedText, rules: CaseRules, pluralForms?: Uint8Array): EncodedText {
  const text = mapWords(cased, (token) => rules.lower(modelWord(token)));
  const words = new VocabularyBuilder(text.vocabulary);
  const written = new Vocabulary(cased.vocabulary);
  const [straight, curly, number] = ["'", '’', NUMBER_CODE].map((word) => words.idOf(word));
  for (let index = 0; index < rowCount(text.sentences); index++) {
    const sentence = row(text.sentences, index);
    // Only its sentence can tell whether one of these is a quotation mark or an apostrophe.
    if (sentence.includes(straight) || sentence.includes(curly)) {
      const tokens = written.wordsOf(row(cased.sentences, index)).map((token) => ({ text: token }));
      for (const { opening, closing, kind } of findPairs(tokens)) {
        if (kind === 'quote') sentence[opening] = sentence[closing] = words.add(QUOTE);
      }
    }
    const category = categoryOfForm(pluralForms?.[index] ?? 0);
    if (category && sentence.includes(number)) sentence[sentence.indexOf(number)] = words.add(pluralCode(category));
  }
  return { vocabulary: words.build(), sentences: text.sentences };
}

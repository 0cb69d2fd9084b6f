import type { Side } from '../corpus/corpus.js';
import { baseLanguage, normalizeLanguage } from '../text/languages.js';
import { tokenize } from '../text/tokenizer.js';
import { Vocabulary } from '../text/vocabulary.js';
import type { TranslationModel } from './model.js';

/**
 * The language whose rules cut text as a model's training text was cut. A stored model with a code such as `eng` or
 * `fra` may have been trained with no rules, and then knows `don't` and `l'eau` only as whole words.
 */
export function tokenizerLanguage({ languages, decoder }: TranslationModel, side: Side): string {
  const language = languages[side];
  if (normalizeLanguage(language).split('-')[0] === baseLanguage(language)) return language;
  const elided = new Vocabulary(decoder.table.vocabularies[side])
    .words()
    .filter((word) => /^\p{L}+['’]\p{L}+$/u.test(word));
  // A model that had the rules has such words too (`o'clock`), but the rules leave them whole.
  const uncut = elided.filter((word) => tokenize(word, language).length > 1);
  return 2 * uncut.length > elided.length ? 'und' : language;
}

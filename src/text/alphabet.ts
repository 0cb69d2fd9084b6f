/** Many spelling systems use signs or digits as letters, such as Wixarika's vowel `+`. A corpus shows which. */
import { isCode } from './codes.js';
import { splitTokens } from './whitespace.js';

/** Marks that cling to words in every language, or that mark access keys and placeholders, are left out. */
const CANDIDATE = /[+:`´^=~*@°·/\\|$?!\d¨¯˜]/g;
/** A letter is in at least this share of the words, and in this many distinct ones. */
const LEAST_SHARE = 0.005;
const LEAST_WORDS = 5;
/** A true sign or digit is carried over into the translation, and a letter is not. */
const LEAST_UNMATCHED_SHARE = 0.8;
/** These end sentences, and translations often drop them. They are letters only where they stand inside words. */
const SENTENCE_MARKS = '?!';

interface Uses {
  readonly words: Set<string>;
  count: number;
  unmatched: number;
}

/** The characters that `lines` use as letters. `translations` are beside them. */
export function learnLetters(lines: readonly string[], translations: readonly string[]): string {
  const uses = new Map<string, Uses>();
  let wordCount = 0;
  for (const [at, line] of lines.entries()) {
    const words = splitTokens(line);
    wordCount += words.length;
    if (line.search(CANDIDATE) < 0) continue;
    const translation = translations[at].normalize('NFKC');
    for (const [place, word] of words.entries()) {
      for (const { 0: character, index } of word.matchAll(CANDIDATE)) {
        const [before, after] = [word[index - 1], word[index + 1]].map((next = '') =>
          /[\p{sc=Latin}\p{sc=Cyrillic}\p{M}]/u.test(next),
        );
        const endsLabel = character === ':' && !after && !/^\p{Ll}/u.test(words[place + 1] ?? 'a');
        if (!(before || after) || (SENTENCE_MARKS.includes(character) && !(before && after)) || endsLabel) continue;
        if (isCode(word)) continue;
        const found = uses.get(character) ?? { words: new Set(), count: 0, unmatched: 0 };
        uses.set(character, found);
        found.words.add(word);
        found.count++;
        if (!translation.includes(character)) found.unmatched++;
      }
    }
  }
  const isLetter = ({ words, count, unmatched }: Uses): boolean =>
    words.size >= LEAST_WORDS && count >= LEAST_SHARE * wordCount && unmatched >= LEAST_UNMATCHED_SHARE * count;
  return [...uses]
    .flatMap(([character, found]) => (isLetter(found) ? [character] : []))
    .sort()
    .join('');
}

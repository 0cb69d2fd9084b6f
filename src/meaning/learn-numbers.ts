/** Learns a language's number words from the numbers that they are linked to. */
import { row, rowCount } from '../core/rows.js';
import { countWords, type ParallelCorpus, type Side } from '../corpus/corpus.js';
import { linkSource, linkTarget, type WordLinks } from '../corpus/links.js';
import { Vocabulary } from '../text/vocabulary.js';
import type { LearntNumber, NumberWords } from './numbers.js';

/** Shares of a word's occurrences that were linked to one number. */
const SURE_SHARE = 0.7;
const POSSIBLE_SHARE = 0.2;

/** `corpus` is lower-cased. `own` and `other` are what is known of each side's number words without it. */
export function learnNumbers(
  corpus: ParallelCorpus,
  links: WordLinks,
  side: Side,
  { own, other }: { readonly own: NumberWords; readonly other: NumberWords },
): LearntNumber[] {
  const [near, far] = side === 'source' ? [corpus.source, corpus.target] : [corpus.target, corpus.source];
  const [nearOf, farOf] = side === 'source' ? [linkSource, linkTarget] : [linkTarget, linkSource];
  const values = new Vocabulary(far.vocabulary)
    .words()
    .map((word) => (/^\d{1,4}$/.test(word) ? Number(word) : other.readingOf(word)?.value));
  const counts = new Map<number, Map<number, number>>();
  for (let pair = 0; pair < rowCount(links); pair++) {
    for (const link of row(links, pair)) {
      const value = values[far.sentences.values[far.sentences.offsets[pair] + farOf(link)]];
      if (value === undefined) continue;
      const word = near.sentences.values[near.sentences.offsets[pair] + nearOf(link)];
      const byValue = counts.get(word) ?? new Map<number, number>();
      counts.set(word, byValue.set(value, (byValue.get(value) ?? 0) + 1));
    }
  }
  const [words, totals] = [new Vocabulary(near.vocabulary), countWords(near)];
  return [...counts].flatMap(([id, byValue]) => {
    const word = words.wordOf(id);
    const [value, count] = [...byValue].reduce((best, next) => (next[1] > best[1] ? next : best));
    // Where the number words are known, a word that was linked to one just once was linked wrongly.
    const isPossible = count >= Math.max(own.isSeeded ? 2 : 1, POSSIBLE_SHARE * totals[id]);
    if (!isPossible || !/^\P{N}*\p{L}\P{N}*$/u.test(word) || own.readingOf(word)) return [];
    return [{ word, value, sure: !own.isSeeded && value !== 1 && count >= Math.max(2, SURE_SHARE * totals[id]) }];
  });
}

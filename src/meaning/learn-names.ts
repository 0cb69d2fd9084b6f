/** Learns which capitalised source words are names, from whether their translations carry them over. */
import { sharedCopy } from '../core/arrays.js';
import { row } from '../core/rows.js';
import { countWords, type ParallelCorpus } from '../corpus/corpus.js';
import { linkSource, linkTarget, type WordLinks } from '../corpus/links.js';
import { PhraseTable, type PhraseTableData } from '../phrases/phrase-table.js';
import { CAPITALISED, type CaseRules, LOWER, shapeOf } from '../text/casing.js';
import { UNKNOWN_WORD, Vocabulary, VocabularyBuilder, type VocabularyData } from '../text/vocabulary.js';
import { CasedText } from '../truecase/cased-text.js';
import type { Truecaser } from '../truecase/truecaser.js';
import {
  ARTICLE,
  COPIED,
  IN_LOWER_CASE,
  type NameData,
  ONLY_COPIED,
  TITLE,
  TRANSLATED,
  WITH_CAPITAL,
} from './names.js';

/** A common word that had a capital less often than this may have had it as part of a title. */
const LEAST_TRANSLATIONS = 3;
/** Distinct capitalised words after a word, before it counts as an article or a title. */
const LEAST_FOLLOWERS = 4;
const FREQUENT = 10;

/** Translators often drop the accents of a name. */
export const withoutAccents = (word: string): string => word.normalize('NFD').replace(/\p{M}/gu, '');

/** Marks the words that names follow, and those that common nouns do. */
function markCues(traits: Uint8Array, followers: ReadonlyMap<number, ReadonlySet<number>>): void {
  for (const [word, after] of followers) {
    if (after.size < LEAST_FOLLOWERS) continue;
    const share = (trait: number): number => [...after].filter((next) => traits[next] & trait).length / after.size;
    if (share(COPIED) >= 0.7) traits[word] |= TITLE;
    else if (share(COPIED) <= 0.2 && share(IN_LOWER_CASE) >= 0.5) traits[word] |= ARTICLE;
  }
}

/** `corpus` is cased. */
export function learnNames(corpus: ParallelCorpus, links: WordLinks, rules: CaseRules): NameData {
  const source = new CasedText(corpus.source);
  const words = new VocabularyBuilder();
  const lowerIds = source.words.map((word) => words.add(rules.lower(word)));
  const targetWords = new Vocabulary(corpus.target.vocabulary).words();
  const bareTargets = targetWords.map(withoutAccents);
  const traits = new Uint8Array(words.size);
  const [capitals, copies, renamings] = [0, 1, 2].map(() => new Uint32Array(words.size));
  const followers = new Map<number, Set<number>>();
  source.forEachEvidence((form, at, pair) => {
    const word = lowerIds[form];
    if (source.shapes[form] === LOWER) traits[word] |= IN_LOWER_CASE;
    if (source.shapes[form] !== CAPITALISED) return;
    const [sentence, translation] = [row(corpus.source.sentences, pair), row(corpus.target.sentences, pair)];
    const bare = withoutAccents(source.words[form]);
    const isRenamed = (link: number): boolean =>
      linkSource(link) === at && shapeOf(targetWords[translation[linkTarget(link)]]) !== LOWER;
    capitals[word]++;
    if (translation.some((id) => bareTargets[id] === bare)) copies[word]++;
    else if (row(links, pair).some(isRenamed)) renamings[word]++;
    // Inside a title such as `Comisión de Pesca`, the word before says nothing.
    if (at > 2 && source.shapes[sentence[at - 2]] === CAPITALISED) return;
    const before = lowerIds[sentence[at - 1]];
    followers.set(before, (followers.get(before) ?? new Set()).add(word));
  });
  const inTarget = new Uint32Array(words.size);
  for (const [id, count] of countWords(corpus.target).entries()) {
    const word = words.idOf(rules.lower(targetWords[id]));
    if (word !== UNKNOWN_WORD) inTarget[word] += count;
  }
  for (const [word, count] of capitals.entries()) {
    if (count === 0) continue;
    const isTranslated = count >= LEAST_TRANSLATIONS || (renamings[word] > 0 && !(traits[word] & IN_LOWER_CASE));
    traits[word] |= WITH_CAPITAL | (2 * copies[word] >= count ? COPIED : isTranslated ? TRANSLATED : 0);
    if (copies[word] > 0 && copies[word] >= inTarget[word] && !(traits[word] & IN_LOWER_CASE))
      traits[word] |= ONLY_COPIED;
  }
  markCues(traits, followers);
  return { words: words.build(), traits: sharedCopy(traits) };
}

/** What can be told without the corpus: from a lower-cased table, and from the cased source words if they were kept. */
export function namesFromTable(
  data: PhraseTableData,
  rules: CaseRules,
  cased?: VocabularyData,
  truecaser?: Truecaser,
): NameData {
  const table = new PhraseTable(data);
  const [sourceWords, targetWords] = [data.vocabularies.source, data.vocabularies.target].map(
    (words) => new Vocabulary(words),
  );
  const traitsWithCapital = (word: string, isCommon: boolean): number => {
    const pairs = table.pairsFor([sourceWords.idOf(word)]);
    const countWhere = (passes: (target: Int32Array) => boolean): number =>
      table.totalCount(pairs.filter((pair) => passes(table.target(pair))));
    const total = table.totalCount(pairs);
    const copies = countWhere((target) => target.includes(targetWords.idOf(word)));
    const hasCapital = ([first]: Int32Array): boolean =>
      first !== undefined && Boolean(truecaser?.hasCapital(targetWords.wordOf(first)));
    const capitals = isCommon ? 0 : countWhere(hasCapital);
    // German `Situation` is carried over into English too, but loses its capital.
    if (2 * copies > total && truecaser?.hasCapital(word)) return COPIED;
    // The table does not say how often a common word had a capital, so only a frequent one is taken to have had many.
    return total >= FREQUENT || 2 * capitals > total ? TRANSLATED : 0;
  };
  const words = new VocabularyBuilder();
  const traits: number[] = [];
  for (const form of new Vocabulary(cased ?? data.vocabularies.source).words()) {
    const shape = shapeOf(form);
    traits[words.add(rules.lower(form))] |= shape === CAPITALISED ? WITH_CAPITAL : shape === LOWER ? IN_LOWER_CASE : 0;
  }
  const known = Uint8Array.from(traits, (own, id) => {
    if (!cased) return TRANSLATED;
    return own & WITH_CAPITAL ? own | traitsWithCapital(words.wordOf(id), (own & IN_LOWER_CASE) !== 0) : own;
  });
  return { words: words.build(), traits: known };
}

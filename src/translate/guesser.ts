/** Options for a word that the phrase table lacks: a copy, a respelling, or the translations of a word with its stem. */

import { partitionPoint } from '../core/binary-search.js';
import type { DecoderModel } from '../decode/model.js';
import type { ExtraOption } from '../decode/translation.js';
import { PhraseTable, type PhraseTableData } from '../phrases/phrase-table.js';
import { UNKNOWN_WORD, Vocabulary } from '../text/vocabulary.js';
import { Lookalikes } from './lookalikes.js';
import { isSpellable, likeness, Speller } from './spelling.js';

export interface GuesserData {
  /** The source words that have a translation, in the order of their spelling. */
  readonly alphabetical: Int32Array;
  /** How often training saw each target word. */
  readonly targetCounts: Uint32Array;
  readonly spelling?: DecoderModel;
  /** Guesses from the words that share any letters with a new one, not only its first. */
  readonly usesLookalikes?: boolean;
}

/** The scores that only guesses carry, with their weights before tuning. */
export const GUESS_WEIGHTS = {
  copied: -0.5,
  copiedCapital: 0,
  copiedKnown: 1,
  respelt: -0.2,
  respeltKnown: 0.5,
  respellingMargin: 0.5,
  relative: 0.5,
  relativeDistance: -0.3,
};

/** The last two are the logs of a `Lookalike`'s figures. */
export const LOOKALIKE_WEIGHTS = { lookalike: 0.3, likeness: 1, lookalikeCoverage: 0.4 };

type Guess = Pick<ExtraOption, 'target' | 'scores' | 'label' | 'entry'>;

const SHORTEST_STEM = 4;
/** Letters that may follow the shared stem, in either word. */
const LONGEST_ENDING = 4;
/** Alphabetical neighbours to look at, on each side. */
const NEIGHBOURS = 12;
const RELATIVES = 3;
const OPTIONS_OF_A_RELATIVE = 5;
const LOOKALIKES = 6;
const OPTIONS_OF_A_LOOKALIKE = 3;
const LOOKALIKE_LIKENESS = 0.3;
const KNOWN_RESPELLINGS = 2;
/** A respelling that is less like its word, or much shorter, is another word, as `car` is for `carlos`. */
const LEAST_LIKENESS = 0.25;
const LEAST_LENGTH_RATIO = 0.6;
/** A short word has many neighbours that are no kin of it, as `abuela` has `abuse`. */
const SHORT_WORD = 7;
const SHORT_WORD_LIKENESS = 0.6;
/** Many a name is a few letters from a common word, so what may be one needs more in common with its guess. */
const NAME_LIKENESS = 0.7;
const SHORTEST_NAME_STEM = 6;
/** Where words are long, a longer word than this that opens a sentence is seldom a name. */
const LONGEST_OPENING_NAME = 8;
const OPENING_LIKENESS = 0.45;

export interface WordContext {
  /** It had a capital, and not for starting a sentence. */
  readonly capital?: boolean;
  readonly mayBeName?: boolean;
  /** Leaves out the respellings, which take most of the time. */
  readonly isQuick?: boolean;
}

function leastLikenessOf(word: string, { capital, mayBeName }: WordContext): number {
  if (!mayBeName) return LOOKALIKE_LIKENESS;
  return capital || word.length <= LONGEST_OPENING_NAME ? NAME_LIKENESS : OPENING_LIKENESS;
}

/** Whether the table has a pair for this word alone. */
export const hasTranslation = (table: PhraseTable, word: number): boolean => table.pairsFor([word]).length > 0;

export class Guesser {
  private readonly table: PhraseTable;
  private readonly sourceWords: Vocabulary;
  private readonly targetWords: Vocabulary;
  private readonly speller: Speller | undefined;
  private lookalikes: Lookalikes | undefined;

  constructor(
    private readonly data: GuesserData,
    table: PhraseTableData,
  ) {
    this.table = new PhraseTable(table);
    this.sourceWords = new Vocabulary(table.vocabularies.source);
    this.targetWords = new Vocabulary(table.vocabularies.target);
    this.speller = data.spelling && new Speller(data.spelling);
  }

  /** None for a word that the table translates. */
  guesses(word: string, { capital = false, mayBeName = false, isQuick = false }: WordContext = {}): Guess[] {
    if (hasTranslation(this.table, this.sourceWords.idOf(word))) return [];
    const scores = { copied: 1, copiedCapital: Number(capital), copiedKnown: Number(this.isKnown(word)) };
    const guesses: Guess[] = [{ target: [word], scores, label: 'unknown' }];
    const isPlain = /^[\p{L}\p{M}]+$/u.test(word);
    if (isPlain && !isQuick) guesses.push(...this.respellings(word, mayBeName));
    if (this.data.usesLookalikes)
      guesses.push(...this.lookalikesOf(word, leastLikenessOf(word, { capital, mayBeName })));
    else if (isPlain) guesses.push(...this.relativesOf(word, mayBeName));
    return guesses;
  }

  private isKnown(word: string): boolean {
    const id = this.targetWords.idOf(word);
    return id !== UNKNOWN_WORD && this.data.targetCounts[id] > 0;
  }

  private respellings(word: string, mayBeName: boolean): Guess[] {
    const all =
      isSpellable(word) && !(mayBeName && word.length <= SHORTEST_NAME_STEM) ? (this.speller?.respell(word) ?? []) : [];
    const leastLikeness = mayBeName ? NAME_LIKENESS : word.length <= SHORT_WORD ? SHORT_WORD_LIKENESS : LEAST_LIKENESS;
    const known = all.filter((entry) => this.isKnown(entry.word)).slice(0, KNOWN_RESPELLINGS);
    return [...new Set([...all.slice(0, 1).filter((entry) => entry.plausible), ...known])]
      .filter(
        (entry) =>
          entry.word !== word &&
          entry.word.length >= LEAST_LENGTH_RATIO * word.length &&
          likeness({ source: word, target: entry.word }) >= leastLikeness,
      )
      .map((entry) => ({
        target: [entry.word],
        scores: { respelt: 1, respeltKnown: Number(known.includes(entry)), respellingMargin: entry.margin },
        label: 'guess',
      }));
  }

  private commonestPairs(word: number, most: number): number[] {
    const { table } = this;
    return table
      .pairsFor([word])
      .sort((a, b) => table.count(b) - table.count(a))
      .slice(0, most);
  }

  private lookalikesOf(word: string, leastLikeness: number): Guess[] {
    // Signs are let through, since some alphabets have them. A word with a digit is more likely an identifier.
    if (/\p{N}/u.test(word) || !/\p{L}.*\p{L}.*\p{L}/u.test(word)) return [];
    const { alphabetical } = this.data;
    this.lookalikes ??= new Lookalikes(this.sourceWords.wordsOf(alphabetical));
    return this.lookalikes
      .find(word, leastLikeness)
      .slice(0, LOOKALIKES)
      .flatMap((found) =>
        this.commonestPairs(alphabetical[found.index], OPTIONS_OF_A_LOOKALIKE).map((entry) => ({
          target: this.targetWords.wordsOf(this.table.target(entry)),
          entry,
          scores: { lookalike: 1, likeness: Math.log(found.likeness), lookalikeCoverage: Math.log(found.coverage) },
          label: 'guess',
        })),
      );
  }

  private relativesOf(word: string, mayBeName: boolean): Guess[] {
    const { table, sourceWords } = this;
    const { alphabetical } = this.data;
    const low = partitionPoint(alphabetical.length, (at) => sourceWords.wordOf(alphabetical[at]) < word);
    const relatives = Array.from(alphabetical.subarray(Math.max(0, low - NEIGHBOURS), low + NEIGHBOURS)).flatMap(
      (id) => {
        const other = sourceWords.wordOf(id);
        let stem = 0;
        while (stem < word.length && word[stem] === other[stem]) stem++;
        const distance = word.length + other.length - 2 * stem;
        const endingsAreShort = Math.max(word.length, other.length) - stem <= LONGEST_ENDING;
        // The shorter the stem, the more words share it by chance.
        return stem >= (mayBeName ? SHORTEST_NAME_STEM : SHORTEST_STEM) &&
          endingsAreShort &&
          distance <= 2 * (stem - SHORTEST_STEM + 1)
          ? [{ id, distance }]
          : [];
      },
    );
    return relatives
      .sort((a, b) => a.distance - b.distance)
      .slice(0, RELATIVES)
      .flatMap(({ id, distance }) =>
        this.commonestPairs(id, OPTIONS_OF_A_RELATIVE).map((pair) => ({
          target: this.targetWords.wordsOf(table.target(pair)),
          scores: {
            ...Object.fromEntries(table.scoreNames.map((name, column) => [name, table.score(pair, column)])),
            relative: 1,
            relativeDistance: distance,
          },
          label: 'guess',
        })),
      );
  }
}

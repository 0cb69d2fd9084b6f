/**
 * Keeps out of the search each phrase pair that would change what must not change. Such pairs come from faulty word
 * links and free translations. Since every source word is covered once, a translation made of the rest is sound too.
 */
import { valueIn } from '../core/maps.js';
import { mapSides, type Side, type Sides } from '../corpus/corpus.js';
import type { Phrase } from '../decode/feature.js';
import type { PairGuard } from '../decode/option-pool.js';
import { isEndMark, modelMark, QUOTE } from '../message/model-words.js';
import { NO_PHRASE, PhraseTable, type PhraseTableData } from '../phrases/phrase-table.js';
import { isCode } from '../text/codes.js';
import { UNKNOWN_WORD, Vocabulary } from '../text/vocabulary.js';
import { withoutAccents } from './learn-names.js';
import type { Meaning } from './meaning.js';
import { numberChanges } from './number-changes.js';

/** The kinds of `Demand`. */
export const KEEPS_NAME = 'name';
export const KEEPS_NEGATION = 'negation';
export const KEEPS_END_MARK = 'end mark';

const CODE_SLOT = '%';
/** How often the corpus must show a habit before it is trusted above the rules. */
const IDIOM_COUNT = 3;
const IDIOM_SHARE = 0.85;

/**
 * What a word holds the place of, if it is a code or a mark that must be kept. A pair has the same slots on both
 * sides, in the same order, and the source's own characters fill them.
 */
export function slotOf(word: string): string | undefined {
  if (isCode(word)) return CODE_SLOT;
  const mark = modelMark(word);
  if (isEndMark(mark)) return mark.includes('?') ? '?' : mark.startsWith('!') ? '.' : mark;
  const isSign = /^&&$|^(?:(?![°¦])[\p{So}\p{Sm}*#@\\_`]\p{M}*)+$/u.test(mark);
  return mark === QUOTE || isSign || /^[\p{Ps}\p{Pe}]$/u.test(mark) ? mark : undefined;
}

const isWordy = (word: string): boolean => /[\p{L}\p{N}]/u.test(word) && !isCode(word);
const isApostrophe = (word: string): boolean => /^['’]$/.test(word);

/** An apostrophe by itself is a possessive's, as in `states '` and `' s`; anywhere else it is half of a quotation. */
export function isStrayApostrophe(words: readonly string[], at: number): boolean {
  return isApostrophe(words[at]) && !/s$/.test(words[at - 1] ?? '') && !/^[st]$/.test(words[at + 1] ?? '');
}

function keepsSlots({ source, target }: Sides<readonly string[]>): boolean {
  const [from, to] = [source, target].map((words) => words.flatMap((word) => slotOf(word) ?? []));
  // Languages differ in whether a sentence in brackets has a full stop.
  const [first, second] = [from, to].map((slots) => slots.join(' ').replaceAll('. )', ')'));
  if (first !== second) return false;
  // Which of two codes is which, the pair cannot say.
  if (from.filter((slot) => slot === CODE_SLOT).length > 1) return false;
  const endsInMark = (words: readonly string[]): boolean => isEndMark(modelMark(words[words.length - 1] ?? ''));
  if (endsInMark(source) && !endsInMark(target)) return false;
  const isOnlyMarks = source.every(
    (word) => slotOf(word) !== undefined && !isCode(word) && !isEndMark(modelMark(word)),
  );
  if (isOnlyMarks && target.some(isWordy)) return false;
  return !target.some((_, at) => isStrayApostrophe(target, at)) || source.some(isApostrophe);
}

/** A greeting or a word such as `secondly` is set off by a comma in one language, and by `!` or `:` in another. */
const withCommas = (words: readonly string[]): string[] => words.map((word) => (/^[!:]$/.test(word) ? ',' : word));

const [NOT_LOOKED_UP, PLAIN, COMMA, GUARDED] = [0, 1, 2, 3];

export class Guard implements PairGuard {
  private readonly table: PhraseTable;
  private readonly words: Sides<Vocabulary>;
  /** For each word, whether any rule is about it. Most pairs have no such word. */
  private readonly kinds: Sides<Uint8Array>;
  /** By source phrase, since it is asked for each of the phrase's pairs. */
  private readonly idioms = new Map<number, boolean>();

  constructor(
    table: PhraseTableData,
    private readonly meaning: Meaning,
  ) {
    this.table = new PhraseTable(table);
    this.words = mapSides(table.vocabularies, (vocabulary) => new Vocabulary(vocabulary));
    this.kinds = mapSides(this.words, (words) => new Uint8Array(words.size));
  }

  allows({ source, target, entry }: Phrase): boolean {
    if (this.arePlain('source', source) && this.arePlain('target', target)) return true;
    const words = { source: this.words.source.wordsOf(source), target: this.words.target.wordsOf(target) };
    const maySwapMarks = this.table.count(entry) >= IDIOM_COUNT && words.source.some(isWordy);
    const keepsForm = this.keepsForm(words) || (maySwapMarks && this.keepsForm(mapSides(words, withCommas)));
    return keepsForm && (this.keepsSense(words) || this.isIdiom(words.source));
  }

  meets({ source, target }: Phrase, kind: string, at: number): boolean {
    const words = { source: this.words.source.wordsOf(source), target: this.words.target.wordsOf(target) };
    return this.wordsMeet(words, kind, at) || (kind === KEEPS_NEGATION && this.isIdiom(words.source));
  }

  /** As `meets`, for lower-cased words. */
  wordsMeet({ source, target }: Sides<readonly string[]>, kind: string, at: number): boolean {
    if (kind === KEEPS_END_MARK) return isEndMark(modelMark(target[target.length - 1] ?? ''));
    if (kind === KEEPS_NEGATION) return this.meaning.negation.target.mayNegate(target);
    return target.map(withoutAccents).includes(withoutAccents(source[at]));
  }

  /** Whether these lower-cased words may translate those. */
  accepts(words: Sides<readonly string[]>): boolean {
    return this.keepsForm(words) && this.keepsSense(words);
  }

  /** Whether the corpus mostly translates `!` after these words as a comma, as it does in `Herr Präsident!` */
  endsGreeting(greeting: readonly string[]): boolean {
    const { table, words } = this;
    const pairs = table.pairsFor([...greeting, '!'].map((own) => words.source.idOf(own)));
    const countWith = (mark: string): number =>
      table.totalCount(pairs.filter((pair) => table.target(pair).includes(words.target.idOf(mark))));
    return countWith(',') >= Math.max(IDIOM_COUNT, countWith('!') + countWith('.'));
  }

  /** Whether the corpus nearly always translates these words without their negation or number, as it does `no obstante`. */
  isIdiom(source: readonly string[]): boolean {
    const { table, words } = this;
    const phrase = source.length > 1 ? table.find(source.map((word) => words.source.idOf(word))) : NO_PHRASE;
    return phrase !== NO_PHRASE && valueIn(this.idioms, phrase, () => this.changesSense(phrase, source));
  }

  private changesSense(phrase: number, source: readonly string[]): boolean {
    const { table, words } = this;
    const pairs = table.pairsFor(table.source(phrase));
    const changed = pairs.filter(
      (pair) => !this.keepsSense({ source, target: words.target.wordsOf(table.target(pair)) }),
    );
    return table.totalCount(changed) >= Math.max(IDIOM_COUNT, IDIOM_SHARE * table.totalCount(pairs));
  }

  private keepsForm(words: Sides<readonly string[]>): boolean {
    const { source, target } = words;
    if (!keepsSlots(words) || target.some((word) => this.hasAccessKey(word) && !source.includes(word))) return false;
    const becomesMark =
      source.some(isWordy) && target.length > 0 && !target.some((word) => isWordy(word) || /[%\p{Sc}]/u.test(word));
    // A short word that joins clauses may become a comma.
    if (becomesMark && !(source.every((word) => word.length <= 3) && target.every((word) => /^[,、，␣]$/.test(word))))
      return false;
    if (!source.some(isWordy) && target.length === 0) return false;
    return !numberChanges(words, this.meaning).some(({ inDigits }) => inDigits);
  }

  private keepsSense(words: Sides<readonly string[]>): boolean {
    const { meaning } = this;
    const { source, target } = words;
    if (numberChanges(words, meaning).length > 0) return false;
    const bare = source.map(withoutAccents);
    if (target.some((word) => meaning.names.isOnlyName(word) && !bare.includes(withoutAccents(word)))) return false;
    if (!meaning.seesNegation) return true;
    const negates = mapSides(words, (own, side) =>
      own.some((word) => meaning.negation[side].roleOf(word) === 'negator'),
    );
    const mayNegate = mapSides(words, (own, side) => meaning.negation[side].mayNegate(own));
    return (!negates.source || mayNegate.target) && (!negates.target || mayNegate.source);
  }

  /** A model that was trained with its access keys in has words such as `_datei`. */
  private hasAccessKey(word: string): boolean {
    if (!/^[^_&]*[_&]\p{L}[^_&]*$/u.test(word)) return false;
    return /^[_&]/.test(word) || (word.length > 3 && this.words.target.idOf(word.replace(/[_&]/, '')) !== UNKNOWN_WORD);
  }

  /** No rule is about a comma, so long as a word stands beside it. */
  private arePlain(side: Side, ids: readonly number[]): boolean {
    const kinds = this.kinds[side];
    let commas = 0;
    for (const id of ids) {
      if (kinds[id] === NOT_LOOKED_UP) {
        const word = this.words[side].wordOf(id);
        kinds[id] = word === ',' ? COMMA : this.isPlain(side, word) ? PLAIN : GUARDED;
      }
      if (kinds[id] === COMMA) commas++;
      else if (kinds[id] !== PLAIN) return false;
    }
    return commas === 0 || commas < ids.length;
  }

  private isPlain(side: Side, word: string): boolean {
    const { numbers, negation, names } = this.meaning;
    const reading = numbers[side].readingOf(word);
    return (
      /^[\p{L}\p{M}]+(?:-[\p{L}\p{M}]+)*$/u.test(word) &&
      (!reading || (!reading.sure && reading.value === 1)) &&
      negation[side].roleOf(word) !== 'negator' &&
      !(side === 'target' && names.isOnlyName(word))
    );
  }
}

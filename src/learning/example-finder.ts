/** Stored pairs that bear on a sentence, cut into the decoder's words and linked. Each is prepared when first needed. */
import { valueIn } from '../core/maps.js';
import type { Sides } from '../corpus/corpus.js';
import { DEFAULT_FILTER } from '../corpus/filter.js';
import { candidatesFor } from '../memory/candidates.js';
import { distinctStems, searchWords, stemOf } from '../memory/search-words.js';
import type { TranslationMemory } from '../memory/translation-memory.js';
import { hasChoice } from '../message/choices.js';
import { type Message, parseMessage, type Sentence } from '../message/message.js';
import { modelWord } from '../message/model-words.js';
import type { PieceOptions } from '../message/pieces.js';
import { pluralCategory } from '../message/plurals.js';
import { isMarkup } from '../text/codes.js';
import type { TranslationModel } from '../translate/model.js';
import type { PreparedSource, SourcePreparer } from '../translate/source-preparer.js';
import type { LinkedSentence, StoredSentence } from './example.js';
import type { LearntPair } from './learnt-pair.js';
import type { LearntPairs } from './learnt-pairs.js';
import { COMMON_SHARE, type TableLexicon } from './lexicon.js';
import { linkPair } from './link-pair.js';

/** Learnt pairs that are taken for being like the sentence, for each of its words, and for each of its stems. */
const SAMPLE = { alike: 6, ofWord: 5, ofStem: 2 };
/** Every word gets its newest pair. Older ones are taken, for the rarest words first, until there are this many. */
const ENOUGH_LEARNT = 28;
/** In characters. Each of a sentence's words is compared with each of every example's. */
const LONGEST_SENTENCE = 2000;
const TRAINED_MATCHES = 2;
export const LEAST_TRAINED_SIMILARITY = 65;
const MOST_KEPT = 20_000;
/** Of a guess at a word that the table lacks, as a known translation has from 0 to 1. */
const GUESS_STRENGTH = 0.1;

export interface ExampleSources {
  readonly model: TranslationModel;
  readonly preparer: SourcePreparer;
  readonly lexicon: TableLexicon;
  readonly learnt: LearntPairs;
  readonly memory: TranslationMemory;
  readonly tokenizing: Sides<PieceOptions>;
  readonly tokenizers: Sides<(text: string) => string[]>;
}

export class ExampleFinder {
  private readonly kept = new Map<string, readonly LinkedSentence[]>();
  private targetTokens: number | undefined;

  constructor(private readonly sources: ExampleSources) {}

  /** The learnt ones, newest first, and then the training corpus's near matches. */
  examplesFor(text: string): StoredSentence[] {
    if (text.length > LONGEST_SENTENCE) return [];
    const { learnt, memory } = this.sources;
    const trained = memory.nearTrained(text).filter(({ similarity }) => similarity >= LEAST_TRAINED_SIMILARITY);
    return [
      ...this.sampleLearnt(text).flatMap((id) => {
        const { pairs } = learnt.index;
        return this.sentencesOf(pairs[id]).map((sentence) => ({ ...sentence, age: pairs.length - 1 - id }));
      }),
      ...trained.slice(0, TRAINED_MATCHES).flatMap((pair) => this.sentencesOf(pair)),
    ];
  }

  private sampleLearnt(text: string): number[] {
    const { learnt } = this.sources;
    if (learnt.size === 0) return [];
    const { index } = learnt;
    const isCurrent = (id: number): boolean => learnt.isCurrent(index.pairs[id]);
    const ids = new Set(candidatesFor(distinctStems(text), index, SAMPLE.alike).filter(isCurrent));
    const newest = (postings: readonly number[], most: number): number[] => {
      const taken: number[] = [];
      for (let at = postings.length - 1; at >= 0 && taken.length < most; at--)
        if (isCurrent(postings[at])) taken.push(postings[at]);
      return taken;
    };
    const lists = [...new Set(searchWords(text))]
      .sort((first, second) => index.withWord(first).length - index.withWord(second).length)
      .map((word) =>
        index.withWord(word).length > 0
          ? newest(index.withWord(word), SAMPLE.ofWord)
          : newest(index.postingsOf(stemOf(word)), SAMPLE.ofStem),
      );
    for (const id of lists.flatMap((list) => list.slice(0, 1))) ids.add(id);
    for (const id of lists.flat()) if (ids.size < ENOUGH_LEARNT) ids.add(id);
    return [...ids].sort((first, second) => second - first);
  }

  private sentencesOf(pair: LearntPair): readonly LinkedSentence[] {
    const key = JSON.stringify([pair.source, pair.target, pair.formats, pair.count]);
    if (this.kept.size > MOST_KEPT) this.kept.clear();
    return valueIn(this.kept, key, () => this.prepare(pair));
  }

  /** Sides with as many sentences as each other are linked sentence by sentence. */
  private prepare(pair: LearntPair): LinkedSentence[] {
    const { model, preparer, tokenizing } = this.sources;
    if (hasChoice(pair.source)) return [];
    const parse = (whole: boolean): Sides<Message> => ({
      source: parseMessage(pair.source, { ...tokenizing.source, formats: pair.formats, knows: preparer.knows, whole }),
      target: parseMessage(pair.target, { ...tokenizing.target, formats: pair.formats, whole }),
    });
    let messages = parse(false);
    if (messages.source.sentences.length !== messages.target.sentences.length) messages = parse(true);
    const plural = pair.count === undefined ? undefined : pluralCategory(model.languages.target, pair.count);
    return messages.source.sentences.flatMap((source, at) => {
      const target = messages.target.sentences[at];
      if (!target || Math.max(source.pieces.length, target.pieces.length) > DEFAULT_FILTER.maxTokens) return [];
      return this.link(source, preparer.prepare(source, { plural, isQuick: true }), target) ?? [];
    });
  }

  private link(source: Sentence, { input, places }: PreparedSource, target: Sentence): LinkedSentence | undefined {
    const { model, preparer, lexicon, tokenizers } = this.sources;
    // The decoder does not see the marks that style words.
    const hidesStyles = source.pairs.some(({ kind }) => kind === 'style');
    const tokens = tokenizers
      .target(target.written)
      .filter((token) => !(hidesStyles && (isMarkup(token) || /^[*_~]+$/.test(token))));
    if (tokens.length === 0 || input.tokens.length === 0) return undefined;
    const fold = (token: string): string => (model.truecaser ? preparer.meaning.rules.target.lower(token) : token);
    const words = { source: input.tokens, target: tokens.map((token) => fold(modelWord(token))) };
    const associations = input.tokens.map((word, at) => {
      const guesses = input.extraOptions?.filter(({ start, label }) => start === at && label === 'guess') ?? [];
      const guessed = guesses.flatMap((guess) => guess.target.map((token) => [token, GUESS_STRENGTH] as const));
      return guessed.length > 0 ? new Map(guessed) : lexicon.associationsOf(word);
    });
    const links = linkPair(words, { associations, commonness: words.target.map((word) => this.commonnessOf(word)) });
    const written = { source: places.map((place) => source.pieces[place].text), target: tokens };
    return { words, written, places, links };
  }

  private commonnessOf(word: string): number {
    const { model, lexicon } = this.sources;
    const counts = model.guesser?.targetCounts;
    if (!counts) return word.length <= 3 ? 0.5 : 0;
    this.targetTokens ??= counts.reduce((sum, count) => sum + count, 0);
    const share = (counts[lexicon.targetId(word)] ?? 0) / this.targetTokens;
    return share / (share + COMMON_SHARE);
  }
}

/**
 * Lexical weights over parts of words. The side with more rare words is cut into overlapping runs of letters, and the
 * other into stems, so a word that was seen once, or never, shares the evidence of all the words that resemble it.
 */

import { loneTask, runLone } from '../../core/executor.js';
import {
  decodeText,
  encodeText,
  evenSample,
  mapSides,
  type ParallelCorpus,
  pairCount,
  type Side,
  type Sides,
  selectPairs,
} from '../../corpus/corpus.js';
import { rareWordShare } from '../../corpus/rare-words.js';
import { withoutAccents } from '../../meaning/learn-names.js';
import { letterRuns } from '../../text/letter-runs.js';
import { UNKNOWN_WORD, Vocabulary, type VocabularyData } from '../../text/vocabulary.js';
import { EXPECTED_COUNTS, findPartner, type PieceLexicon, trainPieceLexicon } from '../../word-align/piece-lexicon.js';
import { totalCells } from '../../word-align/shard.js';
import type { Feature, FeatureType, Phrase, Scores } from '../feature.js';
import type { TrainedFeature } from '../trained-feature.js';
import type { DecoderInput } from '../translation.js';

export interface WordPiecesData extends PieceLexicon {
  readonly type: 'word-pieces';
  /** The side that is cut into runs of letters. */
  readonly cutSide: Side;
  readonly pieces: Sides<VocabularyData>;
}

const RUN_LETTERS = 4;
const STEM_LETTERS = 5;
/** Pieces times pieces, summed over the sentence pairs that are read. It bounds time and memory. */
const MOST_CELLS = 15e6;
/** A piece that is expected less often than this earns next to nothing. */
const CHANCE = 0.02;
/** The letter penalty and the scores of runs count in words of this many letters, to be as large as the others. */
const WORD_LETTERS = 5;

const [LETTER_PENALTY, MATCHES, LETTER_RUNS, STEMS] = [0, 1, 2, 3];

function piecesOf(word: string, isCut: boolean): string[] {
  const plain = withoutAccents(word) || word;
  return isCut ? letterRuns(plain, RUN_LETTERS) : [[...plain].slice(0, STEM_LETTERS).join('')];
}

/** The known pieces of one side's words. */
class PieceFinder {
  /** What one piece counts for. */
  readonly weight: number;
  /** The score that its pieces add to. */
  readonly score: number;
  readonly words: Vocabulary;
  private readonly pieces: Vocabulary;
  private readonly isCut: boolean;
  private readonly ofWords = new Map<number, number[]>();

  constructor({ pieces, cutSide }: WordPiecesData, words: VocabularyData, side: Side) {
    this.words = new Vocabulary(words);
    this.pieces = new Vocabulary(pieces[side]);
    this.isCut = side === cutSide;
    this.weight = this.isCut ? 1 / WORD_LETTERS : 1;
    this.score = this.isCut ? LETTER_RUNS : STEMS;
  }

  /** `spellings` are needed only for the words outside the vocabulary. */
  find(words: readonly number[], spellings: readonly string[] = []): number[] {
    const found: number[] = [];
    for (const [at, word] of words.entries()) {
      if (word >= 0 && !this.ofWords.has(word)) this.ofWords.set(word, this.cut(this.words.wordOf(word)));
      found.push(...(this.ofWords.get(word) ?? this.cut(spellings[at] ?? '')));
    }
    return found;
  }

  private cut(word: string): number[] {
    return piecesOf(word, this.isCut)
      .map((piece) => this.pieces.idOf(piece))
      .filter((id) => id !== UNKNOWN_WORD);
  }
}

class WordPieces implements Feature {
  private readonly finders: Sides<PieceFinder>;
  private sentence: readonly string[] = [];

  constructor(
    private readonly data: WordPiecesData,
    vocabularies: Sides<VocabularyData>,
    private readonly first: number,
  ) {
    this.finders = mapSides(vocabularies, (words, side) => new PieceFinder(data, words, side));
  }

  startSentence({ tokens }: DecoderInput): number {
    this.sentence = tokens;
    return 0;
  }

  scorePhrase(phrase: Phrase, scores: Scores): void {
    const { data, finders, first } = this;
    const { extra, tokens = finders.target.words.wordsOf(phrase.target) } = phrase;
    const source = finders.source.find(phrase.source, extra && this.sentence.slice(extra.start, extra.end));
    const expectedSource = source.map(() => 0);
    for (const piece of finders.target.find(phrase.target, tokens)) {
      let expected = 0;
      for (let at = 0; at < source.length; at++) {
        const pair = findPartner(data, source[at], piece);
        if (pair < 0) continue;
        expected += EXPECTED_COUNTS[data.costs.target[pair]];
        expectedSource[at] += EXPECTED_COUNTS[data.costs.source[pair]];
      }
      scores.add(first + MATCHES, finders.target.weight * Math.min(1, expected));
      scores.add(first + finders.target.score, finders.target.weight * Math.log1p(expected / CHANCE));
    }
    for (const expected of expectedSource) {
      scores.add(first + finders.source.score, finders.source.weight * Math.log1p(expected / CHANCE));
    }
    scores.add(first + LETTER_PENALTY, -tokens.reduce((sum, token) => sum + token.length + 1, 0) / WORD_LETTERS);
  }
}

export const wordPieces: FeatureType<WordPiecesData> = {
  defaultWeights: () => ({ letterPenalty: 0.1, pieceMatches: 0.5, letterRuns: 0.2, stems: 0.1 }),
  create: (data, first, { table }) => new WordPieces(data, table.vocabularies, first),
};

function cutIntoPieces(corpus: ParallelCorpus, cutSide: Side): ParallelCorpus {
  return mapSides(corpus, (text, side) => {
    const pieces = new Map(
      new Vocabulary(text.vocabulary).words().map((word) => [word, piecesOf(word, side === cutSide)]),
    );
    return encodeText(Array.from(decodeText(text), (words) => words.flatMap((word) => pieces.get(word) ?? [])));
  });
}

function trainWordPieces(corpus: ParallelCorpus): WordPiecesData {
  const cutSide = rareWordShare(corpus.source) > rareWordShare(corpus.target) ? 'source' : 'target';
  const cells = WORD_LETTERS * totalCells(mapSides(corpus, (text) => text.sentences));
  const sample = evenSample(pairCount(corpus), Math.ceil((pairCount(corpus) * MOST_CELLS) / cells));
  const cut = cutIntoPieces(selectPairs(corpus, sample), cutSide);
  return { type: 'word-pieces', cutSide, pieces: mapSides(cut, (text) => text.vocabulary), ...trainPieceLexicon(cut) };
}

export const wordPiecesTask = loneTask('Counting word pieces', trainWordPieces);

export const trainedWordPieces: TrainedFeature<WordPiecesData> = {
  startingWeights: { letterPenalty: 0.35, pieceMatches: 1.35, letterRuns: 0.42, stems: 0.09 },
  train: async ({ corpus }, executor) => [await runLone(wordPiecesTask, [corpus], executor)],
};

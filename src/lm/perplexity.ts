import { Vocabulary } from '../text/vocabulary.js';
import { LanguageModel, type TextLanguageModel } from './language-model.js';

/** What a language model makes of one sentence. */
export interface SentenceProbability {
  /** With the sentence's end. */
  readonly log10Probability: number;
  /** With the sentence's end. */
  readonly tokens: number;
  readonly unknownWords: number;
}

/** The totals of many sentences, with their perplexity. */
export interface TextProbability extends SentenceProbability {
  readonly sentences: number;
  readonly perplexity: number;
  /** Leaves out the unknown words' own probabilities. */
  readonly perplexityOfKnownWords: number;
}

/** Scores sentences of tokens, and keeps their totals. */
export class SentenceScorer {
  private readonly vocabulary: Vocabulary;
  private readonly model: LanguageModel;
  private readonly sum = { sentences: 0, tokens: 0, unknownWords: 0, log10Probability: 0 };
  private log10OfUnknownWords = 0;

  constructor({ vocabulary, model }: TextLanguageModel) {
    this.vocabulary = new Vocabulary(vocabulary);
    this.model = new LanguageModel(model);
  }

  score(tokens: readonly string[]): SentenceProbability {
    const { model, sum } = this;
    let state = model.startState;
    let log10Probability = 0;
    let unknownWords = 0;
    for (const token of tokens) {
      const word = this.vocabulary.idOf(token);
      const score = model.score(state, word);
      state = model.nextState;
      log10Probability += score;
      if (model.knows(word)) continue;
      unknownWords++;
      this.log10OfUnknownWords += score;
    }
    log10Probability += model.score(state, model.sentenceEnd);
    sum.sentences++;
    sum.tokens += tokens.length + 1;
    sum.unknownWords += unknownWords;
    sum.log10Probability += log10Probability;
    return { log10Probability, tokens: tokens.length + 1, unknownWords };
  }

  /** Of every sentence so far. */
  total(): TextProbability {
    const { tokens, unknownWords, log10Probability } = this.sum;
    return {
      ...this.sum,
      perplexity: 10 ** (-log10Probability / tokens),
      perplexityOfKnownWords: 10 ** ((this.log10OfUnknownWords - log10Probability) / (tokens - unknownWords)),
    };
  }
}

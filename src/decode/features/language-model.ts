import { EMPTY_STATE, type LanguageModelData } from '../../lm/language-model.js';
import { Vocabulary, type VocabularyData } from '../../text/vocabulary.js';
import type { Feature, FeatureType, Phrase, Scores, Step } from '../feature.js';
import { NgramRuns } from './ngram-runs.js';

/** An n-gram model of the target words, or of their classes. A model may list several. */
export interface LanguageModelFeatureData {
  readonly type: 'language-model';
  /** The name of its score. */
  readonly name: string;
  readonly model: LanguageModelData;
  /** The model's words, unless it shares the ids of the table's target words. */
  readonly vocabulary?: VocabularyData;
  /** The class of each word, for a model of classes. */
  readonly classes?: Uint16Array;
}

const NOT_LOOKED_UP = 0;

class LanguageModelFeature implements Feature {
  private readonly runs: NgramRuns;
  private readonly targetWords: Vocabulary;
  private readonly ownWords: Vocabulary | undefined;
  /** The model's id for each target word, plus 1. */
  private readonly knownIds: Int32Array;

  constructor(
    private readonly data: LanguageModelFeatureData,
    targetWords: VocabularyData,
    private readonly index: number,
  ) {
    this.runs = new NgramRuns(data.model);
    this.targetWords = new Vocabulary(targetWords);
    this.ownWords = data.vocabulary && new Vocabulary(data.vocabulary);
    this.knownIds = new Int32Array(this.targetWords.size);
  }

  scorePhrase(phrase: Phrase, scores: Scores): void {
    // Classes say little about a phrase out of context, so they have no voice in the table limit.
    if (this.data.classes) return;
    const { model } = this.runs;
    let total = 0;
    for (let i = 0, state = EMPTY_STATE; i < phrase.target.length; i++, state = model.nextState) {
      total += model.score(state, this.idAt(phrase, i));
    }
    scores.expect(this.index, total * Math.LN10);
  }

  addOption(phrase: Phrase, scores: Scores): void {
    const alone = this.runs.add(phrase.target.map((_, i) => this.idAt(phrase, i)));
    if (this.data.classes) scores.expect(this.index, alone);
  }

  startSentence(): number {
    return this.runs.model.startState;
  }

  extend(state: number, step: Step, scores: Scores): number {
    scores.add(this.index, this.runs.score(state, step.option));
    return this.runs.nextState;
  }

  finish(state: number, scores: Scores): void {
    scores.add(this.index, this.runs.scoreEnd(state));
  }

  private idAt({ target, tokens = [] }: Phrase, position: number): number {
    const { ownWords, knownIds } = this;
    const word = target[position];
    if (word < 0) return this.modelId(ownWords ? ownWords.idOf(tokens[position]) : word);
    if (knownIds[word] === NOT_LOOKED_UP) {
      knownIds[word] = 1 + this.modelId(ownWords ? ownWords.idOf(this.targetWords.wordOf(word)) : word);
    }
    return knownIds[word] - 1;
  }

  private modelId(word: number): number {
    const { classes, model } = this.data;
    if (word < 0 || word >= (classes?.length ?? model.vocabularySize)) return this.runs.model.unknown;
    return classes ? classes[word] : word;
  }
}

export const languageModel: FeatureType<LanguageModelFeatureData> = {
  defaultWeights: ({ name, classes }) => ({ [name]: classes ? 0.15 : 0.5 }),
  create: (data, index, { table }) => new LanguageModelFeature(data, table.vocabularies.target, index),
};

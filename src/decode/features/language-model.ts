import { largestClass } from '../../corpus/word-classes.js';
import type { LanguageModelData } from '../../lm/language-model.js';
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
  private readonly unknown: number;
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
    this.unknown = data.classes ? largestClass(data.classes) : this.runs.model.unknown;
    this.targetWords = new Vocabulary(targetWords);
    this.ownWords = data.vocabulary && new Vocabulary(data.vocabulary);
    this.knownIds = new Int32Array(this.targetWords.size);
  }

  scorePhrase(phrase: Phrase, scores: Scores): void {
    scores.expect(this.index, this.spell(phrase).estimateDraft());
  }

  addOption(phrase: Phrase): void {
    this.spell(phrase).addDraft();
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

  private spell({ target, tokens }: Phrase): NgramRuns {
    const { runs } = this;
    runs.clearDraft();
    for (let i = 0; i < target.length; i++) runs.push(this.idOf(target[i], tokens?.[i]));
    return runs;
  }

  private idOf(word: number, token = ''): number {
    const { ownWords, knownIds } = this;
    if (word < 0) return this.modelId(ownWords ? ownWords.idOf(token) : word);
    if (knownIds[word] === NOT_LOOKED_UP) {
      knownIds[word] = 1 + this.modelId(ownWords ? ownWords.idOf(this.targetWords.wordOf(word)) : word);
    }
    return knownIds[word] - 1;
  }

  private modelId(word: number): number {
    const { classes, model } = this.data;
    if (word < 0 || word >= (classes?.length ?? model.vocabularySize)) return this.unknown;
    return classes ? classes[word] : word;
  }
}

export const languageModel: FeatureType<LanguageModelFeatureData> = {
  defaultWeights: ({ name, classes }) => ({ [name]: classes ? 0.15 : 0.5 }),
  create: (data, index, { table }) => new LanguageModelFeature(data, table.vocabularies.target, index),
};

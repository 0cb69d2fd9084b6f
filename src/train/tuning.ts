import { collect, type Executor, shardSpans, type Task } from '../core/executor.js';
import { decodeText, lowerCasedText, type ParallelCorpus } from '../corpus/corpus.js';
import type { Weights } from '../decode/model.js';
import type { DecoderInput } from '../decode/translation.js';
import { scoreTranslations } from '../jobs/score.js';
import { sentenceOf } from '../message/message.js';
import { modelText } from '../message/model-text.js';
import { piecesOf } from '../message/pieces.js';
import { type MetricTokenizer, tokenizerForUnspaced } from '../metrics/metric-tokens.js';
import { PhraseTable } from '../phrases/phrase-table.js';
import type { Runtime } from '../runtime/runtime.js';
import { CaseRules } from '../text/casing.js';
import { isProtectedToken } from '../text/codes.js';
import { Vocabulary } from '../text/vocabulary.js';
import { hasTranslation } from '../translate/guesser.js';
import { meaningSetupOf, type TranslationModel } from '../translate/model.js';
import { SourcePreparer } from '../translate/source-preparer.js';
import { type TuningFold, type TuningOptions, tuneWeights } from '../tune/tune.js';

/** A model, and cased sentence pairs that it was not trained on. */
export interface HeldOut {
  readonly model: TranslationModel;
  readonly corpus: ParallelCorpus;
}

/** Measured in the last round of tuning, on lower-cased tokens. */
export interface HeldOutScores {
  readonly sentences: number;
  readonly bleu: number;
  /** Half the width of BLEU's 95% bootstrap interval: the luck in the choice of these sentences. */
  readonly bleuMargin?: number;
  /** BLEU's tokeniser, for a script without spaces. Otherwise BLEU is over the model's own tokens. */
  readonly tokenizer?: MetricTokenizer;
  readonly chrf: number;
  /** The percentage of source words that had no translation in the phrase table. */
  readonly unknownWords: number;
}

/** Tuned weights, with the scores on the sentences that they were tuned on. */
export interface TuneResult {
  readonly weights: Weights;
  readonly heldOut: HeldOutScores;
}

const SHARD_SENTENCES = 125;

export const prepareTask: Task<TranslationModel, string[][], DecoderInput[]> = {
  label: 'Preparing to tune',
  prepare(model) {
    const preparer = new SourcePreparer(model, true);
    const options = { language: model.languages.source, tokenized: true };
    return (sentences) =>
      sentences.map(
        (tokens) => preparer.prepare(sentenceOf(piecesOf(tokens.join(' '), options)), { showsStyles: true }).input,
      );
  },
};

async function foldOf({ model, corpus }: HeldOut, executor: Executor): Promise<TuningFold> {
  const sources = [...decodeText(corpus.source)];
  const shards = shardSpans(sources.length, SHARD_SENTENCES).map(({ start, end }) => sources.slice(start, end));
  const rules = new CaseRules(model.languages.target);
  const lower = model.truecaser ? lowerCasedText(corpus.target, rules) : corpus.target;
  return {
    model: model.decoder,
    meaning: model.likeMoses ? undefined : meaningSetupOf(model),
    sentences: (await collect(executor.map(prepareTask, model, shards))).flat(),
    references: Array.from(decodeText(model.likeMoses ? lower : modelText(corpus.target, rules)), (tokens) => [tokens]),
  };
}

function countUnknown({ model, sentences }: TuningFold): number {
  const table = new PhraseTable(model.table);
  const words = new Vocabulary(model.table.vocabularies.source);
  const isUnknown = (token: string): boolean => !isProtectedToken(token) && !hasTranslation(table, words.idOf(token));
  return sentences.reduce((sum, { tokens }) => sum + tokens.filter(isUnknown).length, 0);
}

/** One set of weights for all the models. */
export async function tuneOn(sets: readonly HeldOut[], options: TuningOptions, runtime: Runtime): Promise<TuneResult> {
  const folds: TuningFold[] = [];
  for (const set of sets) folds.push(await foldOf(set, runtime.executor));
  const { weights, translations } = await tuneWeights(folds, options, runtime.executor);
  const hypotheses = translations.map((tokens) => tokens.join(' '));
  const references = [folds.flatMap((fold) => fold.references.map(([tokens]) => tokens.join(' ')))];
  const tokenizer = tokenizerForUnspaced(references[0]);
  const {
    bleu = 0,
    chrf = 0,
    intervals,
  } = await scoreTranslations(
    { hypotheses, references, metrics: ['bleu', 'chrf'], tokenizer: tokenizer ?? 'none', confidence: true },
    runtime,
  );
  const bleuMargin = intervals?.bleu && (intervals.bleu.high - intervals.bleu.low) / 2;
  const words = folds.flatMap((fold) => fold.sentences).reduce((sum, { tokens }) => sum + tokens.length, 0);
  const unknownWords = (100 * folds.reduce((sum, fold) => sum + countUnknown(fold), 0)) / words;
  return {
    weights,
    heldOut: { sentences: hypotheses.length, bleu, bleuMargin, tokenizer, chrf, unknownWords },
  };
}

import { UsageError } from '../core/errors.js';
import { type Executor, loneTask, runLone, together } from '../core/executor.js';
import { mapSides } from '../corpus/corpus.js';
import { vocabularySize } from '../text/vocabulary.js';
import { buildLexicon } from '../word-align/lexicon.js';
import { type Extraction, planExtraction } from './instances.js';
import { joinParts } from './join-parts.js';
import { shardOccurrences } from './occurrences.js';
import type { PhraseInputs, PhraseOptions } from './options.js';
import { type Scoring, type ScoringOptions, scorePairsTask } from './pair-scorer.js';
import { MAX_PHRASE_LENGTH, type PhraseTableData, STANDARD_SCORES, type TableHeading } from './phrase-table.js';
import { estimateReorderingPrior } from './reordering-prior.js';
import { COMPACT_SCORE_UNIT } from './table-parts.js';
import { countTargets } from './target-counts.js';

function withDefaults(options: PhraseOptions): ScoringOptions {
  const { smoothing = 'none', reordering, extraScores = [], everyWord = false, onlyFor, compact = false } = options;
  const { maxTargets = 2 ** 30 - 1, maxSingletonLength = MAX_PHRASE_LENGTH } = options;
  const limits = {
    maxTargets,
    maxSingletonLength,
    maxInsignificantLength: options.maxInsignificantLength ?? MAX_PHRASE_LENGTH,
  };
  if (!(Math.min(...Object.values(limits)) >= 1)) throw new UsageError('a limit on phrase pairs must be at least 1.');
  return { smoothing, reordering, extraScores, everyWord, onlyFor, compact, ...limits };
}

/** What scoring needs to know of single words. `priorFor` is the reordering model, if it needs a prior. */
function countWordPairs(
  { corpus, wordLinks, lexicon }: PhraseInputs,
  extraction: Extraction,
  priorFor: PhraseOptions['reordering'],
): Pick<Scoring, 'lexicon' | 'prior'> {
  const sizes = mapSides(corpus, (text) => vocabularySize(text.vocabulary));
  return {
    lexicon: lexicon ?? buildLexicon(corpus, wordLinks, extraction.leftOut),
    prior: priorFor && estimateReorderingPrior(extraction, sizes, priorFor === 'hierarchical'),
  };
}

export const countWordsTask = loneTask('Counting word pairs', countWordPairs);

export interface ScoringPlan {
  readonly scoring: Scoring;
  readonly heading: TableHeading;
}

/** Counts all that must be known before any pair can be scored. */
export async function planScoring(
  inputs: PhraseInputs,
  phraseOptions: PhraseOptions,
  executor: Executor,
): Promise<ScoringPlan> {
  const { corpus, wordLinks, lexicon } = inputs;
  const options = withDefaults(phraseOptions);
  const extraction = planExtraction(inputs, phraseOptions);
  const vocabularies = mapSides(corpus, (text) => text.vocabulary);
  const priorFor = phraseOptions.reorderingBackOff ? options.reordering : undefined;
  const counting = { extraction, maxSingletonLength: options.maxSingletonLength };
  const [words, targets] = await together([
    runLone(countWordsTask, [{ corpus, wordLinks, lexicon }, extraction, priorFor], executor),
    countTargets(counting, vocabularySize(vocabularies.target), executor),
  ]);
  const heading = {
    vocabularies,
    scoreNames: [...STANDARD_SCORES, ...options.extraScores],
    reorderingModel: options.reordering,
    scoreUnit: options.compact ? COMPACT_SCORE_UNIT : 1,
  };
  return { scoring: { ...targets, ...words, extraction, options }, heading };
}

/** Extracts phrase pairs from word links and tree links, pools their counts and scores them. */
export async function buildPhraseTable(
  inputs: PhraseInputs,
  phraseOptions: PhraseOptions,
  executor: Executor,
): Promise<PhraseTableData> {
  const { scoring, heading } = await planScoring(inputs, phraseOptions, executor);
  const { extraction, kept, options } = scoring;
  const words = vocabularySize(heading.vocabularies.source);
  const shards = shardOccurrences(extraction.sentences.source, words, extraction.leftOut);
  const guesses = options.everyWord ? 2 * words : 0;
  const room = { pairs: kept.pairs + guesses, targetWords: kept.targetWords + guesses };
  return joinParts(executor.map(scorePairsTask, scoring, shards), heading, options.compact, room);
}

import { UsageError } from '../core/errors.js';
import type { Executor } from '../core/executor.js';
import { mapSides } from '../corpus/corpus.js';
import { vocabularySize } from '../text/vocabulary.js';
import { planExtraction } from './instances.js';
import { joinParts } from './join-parts.js';
import { shardOccurrences } from './occurrences.js';
import type { PhraseInputs, PhraseOptions } from './options.js';
import { type Scoring, type ScoringOptions, scorePairsTask } from './pair-scorer.js';
import { MAX_PHRASE_LENGTH, type PhraseTableData, STANDARD_SCORES } from './phrase-table.js';
import { countTargets } from './target-counts.js';
import { countWords } from './word-statistics.js';

function withDefaults(options: PhraseOptions): ScoringOptions {
  const { smoothing = 'none', reordering, extraScores = [], everyWord = false, onlyFor, compact = false } = options;
  const { maxTargets = 2 ** 30 - 1, maxSingletonLength = MAX_PHRASE_LENGTH } = options;
  if (!(maxTargets >= 1 && maxSingletonLength >= 1))
    throw new UsageError('a limit on phrase pairs must be at least 1.');
  return { smoothing, reordering, extraScores, everyWord, maxTargets, maxSingletonLength, onlyFor, compact };
}

/** Extracts phrase pairs from word links and tree links, pools their counts and scores them. */
export async function buildPhraseTable(
  inputs: PhraseInputs,
  phraseOptions: PhraseOptions,
  executor: Executor,
): Promise<PhraseTableData> {
  const { corpus, wordLinks, lexicon } = inputs;
  const options = withDefaults(phraseOptions);
  const extraction = planExtraction(inputs, phraseOptions);
  const vocabularies = mapSides(corpus, (text) => text.vocabulary);
  const sizes = mapSides(vocabularies, vocabularySize);
  const priorFor = phraseOptions.reorderingBackOff ? options.reordering : undefined;
  const [targets, words] = await Promise.all([
    countTargets({ extraction, maxSingletonLength: options.maxSingletonLength }, sizes.target, executor),
    countWords({ corpus, wordLinks, extraction, lexicon, priorFor }, executor),
  ]);
  const scoring: Scoring = { ...targets, ...words, extraction, options };
  const shards = shardOccurrences(corpus.source.sentences, sizes.source, extraction.leftOut);
  const scoreNames = [...STANDARD_SCORES, ...options.extraScores];
  const heading = { vocabularies, scoreNames, reorderingModel: options.reordering };
  const guesses = options.everyWord ? 2 * sizes.source : 0;
  const room = { pairs: scoring.kept.pairs + guesses, targetWords: scoring.kept.targetWords + guesses };
  return joinParts(executor.map(scorePairsTask, scoring, shards), heading, options.compact, room);
}

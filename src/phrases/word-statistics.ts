/** What scoring needs to know of single words. */
import { loneTask } from '../core/executor.js';
import { mapSides, type ParallelCorpus } from '../corpus/corpus.js';
import type { WordLinks } from '../corpus/links.js';
import { vocabularySize } from '../text/vocabulary.js';
import { buildLexicon, type LexiconData } from '../word-align/lexicon.js';
import type { Extraction } from './instances.js';
import type { PhraseOptions } from './options.js';
import type { Scoring } from './pair-scorer.js';
import { estimateReorderingPrior } from './reordering-prior.js';

interface WordEvidence {
  readonly corpus: ParallelCorpus;
  readonly wordLinks: readonly WordLinks[];
  readonly extraction: Extraction;
  /** Used in place of the lexicon of `wordLinks`. */
  readonly lexicon?: LexiconData;
  /** The reordering model, if it needs a prior. */
  readonly priorFor?: PhraseOptions['reordering'];
}

type WordStatistics = Pick<Scoring, 'lexicon' | 'prior'>;

export const countWordsTask = loneTask(
  'Counting word pairs',
  ({ corpus, wordLinks, extraction, lexicon, priorFor }: WordEvidence): WordStatistics => {
    const sizes = mapSides(corpus, (text) => vocabularySize(text.vocabulary));
    return {
      lexicon: lexicon ?? buildLexicon(corpus, wordLinks, extraction.leftOut),
      prior: priorFor && estimateReorderingPrior(extraction, sizes, priorFor === 'hierarchical'),
    };
  },
);

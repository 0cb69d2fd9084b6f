/**
 * Where phrases start and end, learnt from raw text. Punctuation and sentence edges are phrase edges that can be seen
 * (Ponvert, Baldridge and Erk 2011), so a word that often follows them tends to open phrases, and one that never
 * precedes them cannot close one. A rare word backs off to the words that end as it does.
 */

import { sharedArray } from '../../core/arrays.js';
import type { DiskArray } from '../../core/disk-array.js';
import { row, rowCount } from '../../core/rows.js';
import type { EncodedText } from '../../corpus/corpus.js';
import { countWords } from '../../corpus/corpus.js';
import { Vocabulary, VocabularyBuilder } from '../../text/vocabulary.js';
import type { WordProfiles } from '../word-profiles.js';

/** Columns by word id: the log of how much more often than the average word it stands at such an edge. */
export interface PhraseEdges {
  readonly opens: Float32Array;
  readonly closes: Float32Array;
  /** Whether the language's function words open phrases, as prepositions do, rather than close them. */
  readonly headInitial: boolean;
}

const SUFFIX_LENGTH = 3;
/** Imaginary occurrences at the rate of the coarser estimate. */
const PRIOR = 6;
/** Commoner words tell nothing about the rare words that end alike. */
const RARE_CONTENT = 0.8;
const LEAST_LOG_RATIO = -3;
const LARGEST_LOG_RATIO = 2;

export function learnPhraseEdges(text: EncodedText<DiskArray>, { content }: WordProfiles): PhraseEdges {
  const vocabulary = new Vocabulary(text.vocabulary);
  const counts = countWords(text);
  const opening = new Uint32Array(vocabulary.size);
  const closing = new Uint32Array(vocabulary.size);
  for (let sentence = 0; sentence < rowCount(text.sentences); sentence++) {
    const words = row(text.sentences, sentence);
    for (let at = 0; at < words.length; at++) {
      if (at === 0 || content[words[at - 1]] === 0) opening[words[at]]++;
      if (at === words.length - 1 || content[words[at + 1]] === 0) closing[words[at]]++;
    }
  }
  const suffixes = new VocabularyBuilder();
  const suffixOf = counts.map((_, id) => suffixes.add(vocabulary.wordOf(id).slice(-SUFFIX_LENGTH)));

  const logRatios = (atEdge: Uint32Array): Float32Array => {
    const suffixAtEdge = new Float64Array(suffixes.size);
    const suffixCounts = new Float64Array(suffixes.size);
    const all = { atEdge: 1, count: 2 };
    const rare = { atEdge: 1, count: 2 };
    for (let id = 0; id < counts.length; id++) {
      if (content[id] === 0) continue;
      all.atEdge += atEdge[id];
      all.count += counts[id];
      if (content[id] < RARE_CONTENT) continue;
      rare.atEdge += atEdge[id];
      rare.count += counts[id];
      suffixAtEdge[suffixOf[id]] += atEdge[id];
      suffixCounts[suffixOf[id]] += counts[id];
    }
    const smoothed = (hits: number, count: number, rate: number): number => (hits + PRIOR * rate) / (count + PRIOR);
    const ratios = sharedArray(Float32Array, counts.length);
    for (let id = 0; id < counts.length; id++) {
      const suffixRate = smoothed(suffixAtEdge[suffixOf[id]], suffixCounts[suffixOf[id]], rare.atEdge / rare.count);
      const ratio = Math.log((smoothed(atEdge[id], counts[id], suffixRate) * all.count) / all.atEdge);
      ratios[id] = Math.max(LEAST_LOG_RATIO, Math.min(LARGEST_LOG_RATIO, ratio));
    }
    return ratios;
  };
  let leaning = 0;
  for (let id = 0; id < counts.length; id++) {
    if (content[id] > 0) leaning += (1 - content[id]) * (opening[id] - closing[id]);
  }
  return { opens: logRatios(opening), closes: logRatios(closing), headInitial: leaning >= 0 };
}

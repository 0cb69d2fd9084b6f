import { hashPair } from '../../core/pair-index.js';
import { type ParallelCorpus, pairCount, pairTokens, type Sides } from '../../corpus/corpus.js';
import { VISIBLE_SPACE } from '../../text/codes.js';
import type { VocabularyData } from '../../text/vocabulary.js';

type TokenPair = Sides<readonly string[]>;

/** A space is a token, part of one or left out, as the text happens to be cut. */
export const spelling = (tokens: readonly string[]): string => tokens.join('').replaceAll(VISIBLE_SPACE, '');

const SPACE_UNIT = VISIBLE_SPACE.charCodeAt(0);
const unitHash = (unit: number): number => (unit === SPACE_UNIT ? 0 : hashPair(unit, 1));

/** A sum over characters, so a sentence's is the sum of its words', however it was cut into tokens. */
function characterSum(text: string): number {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum = (sum + unitHash(text.charCodeAt(at))) | 0;
  return sum;
}

function wordSumsOf({ units, offsets }: VocabularyData): Int32Array {
  const sums = new Int32Array(offsets.length - 1);
  for (let id = 0; id < sums.length; id++) {
    for (let at = offsets[id]; at < offsets[id + 1]; at++) sums[id] += unitHash(units[at]);
  }
  return sums;
}

/** Equal for pairs with the same text, however it was cut into tokens. */
export const textKey = ({ source, target }: TokenPair): string => JSON.stringify([spelling(source), spelling(target)]);

/** For each wanted pair, every pair of the corpus that has its text, leaving token boundaries aside. */
export function findPairs(corpus: ParallelCorpus, wanted: readonly TokenPair[]): number[][] {
  const found = new Map<string, number[]>(wanted.map((tokens) => [textKey(tokens), []]));
  const wantedSums = new Set(wanted.map(({ source }) => characterSum(source.join(''))));
  const wordSums = wordSumsOf(corpus.source.vocabulary);
  const { offsets, values } = corpus.source.sentences;
  for (let pair = 0; pair < pairCount(corpus); pair++) {
    let sum = 0;
    for (let at = offsets[pair]; at < offsets[pair + 1]; at++) sum = (sum + wordSums[values[at]]) | 0;
    if (wantedSums.has(sum)) found.get(textKey(pairTokens(corpus, pair)))?.push(pair);
  }
  return wanted.map((tokens) => found.get(textKey(tokens)) ?? []);
}

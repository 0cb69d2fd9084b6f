/** Learns how a language negates, from the sentences whose translations are known to be negated. */
import { type Rows, row, rowCount } from '../core/rows.js';
import {
  countWords,
  type EncodedText,
  mapSides,
  otherSide,
  type ParallelCorpus,
  SIDES,
  type Side,
  type Sides,
} from '../corpus/corpus.js';
import { linkSource, linkTarget, type WordLinks } from '../corpus/links.js';
import { Vocabulary } from '../text/vocabulary.js';
import { type LearntNegation, Negation } from './negation.js';

/** What a sentence's translation says: it is negated, it is not, or it has a word such as `without`. */
type Verdict = boolean | undefined;

/** The second is tried if the first finds too little: a language may negate where the other has a word such as `unable`. */
const LEAST_PRECISIONS = [0.85, 0.75];
const LEAST_SENTENCES = 4;
/** A part of a word must be seen in this many words, or it is just those words. */
const LEAST_WORDS = 5;
const MOST_MARKERS = 15;
const [SHORTEST_PART, LONGEST_PART] = [3, 6];
/** Markers that explain fewer of the negated sentences would make the others look as if they had lost theirs. */
const LEAST_COVERAGE = 0.5;
/** Sentences in which a word stood for a negator, before it counts as one. */
const LEAST_PROMOTED = 10;
/** The share of its occurrences in which a word stood for a negator, before it may do so again. */
const POSSIBLE_SHARE = 0.15;

/** The word between spaces, and its runs of a few characters. */
function markersOf(word: string): string[] {
  if (!/\p{L}/u.test(word)) return [];
  const edged = ` ${word} `;
  const markers = new Set([edged]);
  for (let length = SHORTEST_PART; length <= LONGEST_PART; length++) {
    for (let start = 0; start + length <= edged.length; start++) markers.add(edged.slice(start, start + length));
  }
  return [...markers];
}

/** For each word, in how many of these sentences it occurs. */
function sentenceCounts(sentences: Rows<Int32Array>, chosen: readonly number[], size: number): Uint32Array {
  const counts = new Uint32Array(size);
  const lastSeen = new Int32Array(size).fill(-1);
  for (const sentence of chosen) {
    for (const word of row(sentences, sentence)) {
      if (lastSeen[word] !== sentence) counts[word]++;
      lastSeen[word] = sentence;
    }
  }
  return counts;
}

/** A marker, the words that have it, and the sentences in which it is though their translations are not negated. */
interface Candidate {
  readonly marker: string;
  readonly ids: number[];
  readonly wrong: number;
}

function findMarkers(sentences: Rows<Int32Array>, words: readonly string[], negated: number[], plain: number[]) {
  const inPlain = sentenceCounts(sentences, plain, words.length);
  const candidates = new Map<string, number[]>();
  for (const [word, count] of sentenceCounts(sentences, negated, words.length).entries()) {
    if (count > 0) for (const marker of markersOf(words[word])) candidates.set(marker, []);
  }
  for (const [id, word] of words.entries()) for (const marker of markersOf(word)) candidates.get(marker)?.push(id);
  const usable = [...candidates]
    .filter(([marker, ids]) => /^ .* $/.test(marker) || ids.length >= LEAST_WORDS)
    .map(([marker, ids]) => ({ marker, ids, wrong: ids.reduce((sum, id) => sum + inPlain[id], 0) }));

  const covers = LEAST_PRECISIONS.map((precision) => coverNegated(sentences, words.length, negated, usable, precision));
  return covers.find((markers) => markers.length > 0) ?? [];
}

/** Greedy set cover: the precise marker that explains the most negated sentences, then again on the rest. */
function coverNegated(
  sentences: Rows<Int32Array>,
  vocabularySize: number,
  negated: number[],
  usable: readonly Candidate[],
  leastPrecision: number,
): string[] {
  const markers: string[] = [];
  let rest = negated;
  while (markers.length < MOST_MARKERS) {
    const inRest = sentenceCounts(sentences, rest, vocabularySize);
    let best: { marker: string; ids: number[]; gain: number } | undefined;
    for (const { marker, ids, wrong } of usable) {
      const right = ids.reduce((sum, id) => sum + inRest[id], 0);
      const isFit = right >= Math.max(LEAST_SENTENCES, negated.length / 100, leastPrecision * (right + wrong));
      if (isFit && right - wrong > (best?.gain ?? 0)) best = { marker, ids, gain: right - wrong };
    }
    if (!best) break;
    const marked = new Set(best.ids);
    markers.push(best.marker);
    rest = rest.filter((sentence) => !row(sentences, sentence).some((word) => marked.has(word)));
  }
  return rest.length > (1 - LEAST_COVERAGE) * negated.length ? [] : markers;
}

function verdictsOf({ vocabulary, sentences }: EncodedText, negation: Negation): Verdict[] {
  const roles = new Vocabulary(vocabulary).words().map((word) => negation.roleOf(word));
  return Array.from({ length: rowCount(sentences) }, (_, sentence) => {
    const found = Array.from(row(sentences, sentence), (word) => roles[word]);
    return found.includes('negator') || found.includes('concord') || (found.includes('possible') ? undefined : false);
  });
}

/** One side of a lower-cased corpus, with what is known of its negation so far. */
interface Known {
  readonly text: EncodedText;
  readonly negation: Negation;
}

/** The sentences that have no negator, split by whether their translations have one. */
function unexplained(own: Known, other: Known): { negated: number[]; plain: number[] } {
  const [ownVerdicts, translated] = [verdictsOf(own.text, own.negation), verdictsOf(other.text, other.negation)];
  const where = (verdict: Verdict): number[] =>
    [...translated.keys()].filter((at) => translated[at] === verdict && ownVerdicts[at] !== true);
  return { negated: where(true), plain: where(false) };
}

/** For a language with seeds, those of its possible words that this corpus uses as negators, as software uses `failed`. */
function learnMarkers(own: Known, other: Known): string[] {
  if (!other.negation.isKnown) return [];
  const { vocabulary, sentences } = own.text;
  const words = new Vocabulary(vocabulary).words();
  const { negated, plain } = unexplained(own, other);
  if (!own.negation.isKnown) return findMarkers(sentences, words, negated, plain);
  const [inNegated, inPlain] = [negated, plain].map((chosen) => sentenceCounts(sentences, chosen, words.length));
  return words
    .filter((word, id) => own.negation.roleOf(word) && inNegated[id] >= Math.max(LEAST_PROMOTED, inPlain[id] / 2))
    .map((word) => ` ${word} `);
}

/** The words that stood for a negator: they were linked to it, or to the word beside one that had no link. */
function learnPossible(own: Known, other: Known, linksOf: (pair: number) => number[][], least: number): string[] {
  const words = new Vocabulary(own.text.vocabulary).words();
  const otherWords = new Vocabulary(other.text.vocabulary);
  const counts = new Uint32Array(words.length);
  for (const pair of unexplained(own, other).negated) {
    const links = linksOf(pair);
    const negators = other.negation.negationsIn(otherWords.wordsOf(row(other.text.sentences, pair)));
    const reaches = negators.map((at) => (links.some(([, far]) => far === at) ? 0 : 2));
    const linked = links.filter(([, far]) => negators.some((at, rank) => Math.abs(far - at) <= reaches[rank]));
    for (const word of new Set(linked.map(([near]) => row(own.text.sentences, pair)[near]))) counts[word]++;
  }
  const totals = countWords(own.text);
  return words.filter((word, id) => /\p{L}/u.test(word) && counts[id] >= Math.max(least, POSSIBLE_SHARE * totals[id]));
}

/** `corpus` is lower-cased. */
export function learnNegation(
  corpus: ParallelCorpus,
  links: WordLinks,
  languages: Sides<string>,
): Sides<LearntNegation> {
  const markers = { source: [] as string[], target: [] as string[] };
  const known = (side: Side): Known => ({
    text: corpus[side],
    negation: new Negation(languages[side], { markers: markers[side], possible: [] }),
  });
  const isSeeded = mapSides(languages, (language) => new Negation(language).isKnown);
  // A side with no seeds is learnt first, so that the other can learn from it in turn.
  for (const side of isSeeded.target ? SIDES : SIDES.toReversed())
    markers[side] = learnMarkers(known(side), known(otherSide(side)));
  return mapSides(markers, (own, side) => {
    const ends = side === 'source' ? [linkSource, linkTarget] : [linkTarget, linkSource];
    const linksOf = (pair: number): number[][] => Array.from(row(links, pair), (link) => ends.map((end) => end(link)));
    // Where negation is a word of its own, one sentence that lacks it is more likely a free translation than a lesson.
    return {
      markers: own,
      possible: learnPossible(known(side), known(otherSide(side)), linksOf, isSeeded[side] ? 3 : 1),
    };
  });
}

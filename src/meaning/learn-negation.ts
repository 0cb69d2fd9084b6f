/** Learns how a language negates, from the sentences whose translations are known to be negated. */
import { type Rows, row, rowCount } from '../core/rows.js';
import type { EncodedText } from '../corpus/corpus.js';
import { Vocabulary } from '../text/vocabulary.js';
import type { LearntNegation, Negation } from './negation.js';

/** What a sentence's translation says: it is negated, it is not, or it has a word such as `without`. */
type Verdict = boolean | undefined;

const LEAST_PRECISION = 0.85;
const LEAST_SENTENCES = 4;
/** A part of a word must be seen in this many words, or it is just those words. */
const LEAST_WORDS = 5;
const MOST_MARKERS = 15;
const [SHORTEST_PART, LONGEST_PART] = [3, 6];
/** Markers that explain fewer of the negated sentences would make the others look as if they had lost theirs. */
const LEAST_COVERAGE = 0.5;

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

/** Greedy set cover: the precise marker that explains the most negated sentences, then again on the rest. */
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

  const markers: string[] = [];
  let rest = negated;
  while (markers.length < MOST_MARKERS) {
    const inRest = sentenceCounts(sentences, rest, words.length);
    let best: { marker: string; ids: number[]; gain: number } | undefined;
    for (const { marker, ids, wrong } of usable) {
      const right = ids.reduce((sum, id) => sum + inRest[id], 0);
      const isFit = right >= Math.max(LEAST_SENTENCES, negated.length / 100, LEAST_PRECISION * (right + wrong));
      if (isFit && right - wrong > (best?.gain ?? 0)) best = { marker, ids, gain: right - wrong };
    }
    if (!best) break;
    const marked = new Set(best.ids);
    markers.push(best.marker);
    rest = rest.filter((sentence) => !row(sentences, sentence).some((word) => marked.has(word)));
  }
  return rest.length > (1 - LEAST_COVERAGE) * negated.length ? undefined : { markers, rest };
}

function verdictsOf({ vocabulary, sentences }: EncodedText, negation: Negation): Verdict[] {
  const roles = new Vocabulary(vocabulary).words().map((word) => negation.roleOf(word));
  return Array.from({ length: rowCount(sentences) }, (_, sentence) => {
    const found = Array.from(row(sentences, sentence), (word) => roles[word]);
    return found.includes('negator') || found.includes('concord') || (found.includes('possible') ? undefined : false);
  });
}

interface Side {
  /** Lower-cased. */
  readonly text: EncodedText;
  readonly seeds: Negation;
}

export function learnNegation(own: Side, other: Side): LearntNegation | undefined {
  if (!other.seeds.isKnown) return undefined;
  const { vocabulary, sentences } = own.text;
  const words = new Vocabulary(vocabulary).words();
  const [translated, ownVerdicts] = [verdictsOf(other.text, other.seeds), verdictsOf(own.text, own.seeds)];
  const where = (verdict: Verdict): number[] =>
    [...translated.keys()].filter((at) => translated[at] === verdict && ownVerdicts[at] === false);
  const [negated, plain] = [where(true), where(false)];
  const found = own.seeds.isKnown ? { markers: [], rest: negated } : findMarkers(sentences, words, negated, plain);
  if (!found) return undefined;
  const [inRest, inPlain] = [found.rest, plain].map((chosen) => sentenceCounts(sentences, chosen, words.length));
  // Where negation is a word of its own, one sentence that lacks it is more likely a free translation than a lesson.
  const least = own.seeds.isKnown ? 3 : 1;
  return { markers: found.markers, possible: words.filter((_, id) => inRest[id] >= Math.max(least, inPlain[id] / 2)) };
}

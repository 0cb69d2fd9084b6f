/** What the context network learns from a word-linked corpus. */
import { sharedArray } from '../../core/arrays.js';
import { addTo, commonest } from '../../core/counts.js';
import { row } from '../../core/rows.js';
import { countWords, type EncodedText, type ParallelCorpus } from '../../corpus/corpus.js';
import { linkSource, linkTarget, type WordLinks } from '../../corpus/links.js';
import { Vocabulary, VocabularyBuilder, type VocabularyData } from '../../text/vocabulary.js';
import { affiliations, BACKWARD, FORWARD, fertilityOf, STRAIGHT } from './network.js';

export interface Example {
  readonly source: Int32Array;
  readonly target: Int32Array;
  /** For each target word: its source position, and whether it has a link of its own. */
  readonly positions: readonly number[];
  readonly linked: readonly boolean[];
  /** For each source word: the outcomes, or -1 where the translation never comes. */
  readonly fertilities: Int8Array;
  readonly arrivals: Int8Array;
  readonly departures: Int8Array;
}

const FEWEST_OCCURRENCES = 3;
const MOST_FEATURES = 20_000;

export function exampleOf(corpus: ParallelCorpus, links: WordLinks, pair: number): Example {
  const source = row(corpus.source.sentences, pair);
  const target = row(corpus.target.sentences, pair);
  const firstLinks = new Array<number>(target.length).fill(-1);
  const fertilities = new Int8Array(source.length);
  for (const link of row(links, pair)) {
    if (firstLinks[linkTarget(link)] < 0) firstLinks[linkTarget(link)] = linkSource(link);
    fertilities[linkSource(link)] = 1;
  }
  const positions = affiliations(firstLinks);
  for (let at = 0; at < source.length; at++) fertilities[at] = fertilityOf(positions, at, fertilities[at]);

  const arrivals = new Int8Array(source.length).fill(-1);
  const departures = arrivals.slice();
  let last = -1;
  for (const position of positions) {
    if (position === last) continue;
    // Passing words that give nothing is no jump, since a phrase takes them along.
    const skips = positions.some((other) => last < other && other < position);
    arrivals[position] = position < last ? BACKWARD : skips ? FORWARD : STRAIGHT;
    if (last >= 0) departures[last] = arrivals[position];
    last = position;
  }
  return {
    source,
    target,
    positions,
    linked: firstLinks.map((position) => position >= 0),
    fertilities,
    arrivals,
    departures,
  };
}

/** Numbers the commonest features of a text's words. `ofWords` has `width` numbers for each word, or -1. */
export function numberFeatures(
  text: EncodedText,
  width: number,
  featuresOf: (word: string, id: number) => string[],
): { vocabulary: VocabularyData; ofWords: Int32Array } {
  const occurrences = countWords(text);
  const lists = new Vocabulary(text.vocabulary).words().map(featuresOf);
  const counts = new Map<string, number>();
  for (const [id, list] of lists.entries()) {
    if (occurrences[id] > 0) for (const name of list) addTo(counts, name, occurrences[id]);
  }
  const kept = new VocabularyBuilder();
  for (const name of commonest(counts, FEWEST_OCCURRENCES, MOST_FEATURES)) kept.add(name);
  const ofWords = sharedArray(Int32Array, width * lists.length).fill(-1);
  for (const [id, list] of lists.entries()) {
    ofWords.set(
      list.slice(0, width).map((name) => kept.idOf(name)),
      width * id,
    );
  }
  return { vocabulary: kept.build(), ofWords };
}

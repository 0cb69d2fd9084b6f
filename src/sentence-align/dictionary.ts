/** What a trained model knows of words, for the sentence aligner to start from. */
import { PairIndex } from '../core/pair-index.js';
import { row } from '../core/rows.js';
import { mapSides, type Sides } from '../corpus/corpus.js';
import { innerLinkTarget, NO_PHRASE, PhraseTable, type PhraseTableData } from '../phrases/phrase-table.js';
import { UNKNOWN_WORD, Vocabulary } from '../text/vocabulary.js';
import type { KnownPair } from './cognates.js';
import { type StemmedText, stemsOf } from './stems.js';

/** Two words, and how often they were seen to translate each other. */
export interface DictionaryEntry extends Sides<string> {
  readonly count: number;
}

/** The most sightings that a stem's entries are worth together, so that the documents' own usage can still win. */
const MOST_SIGHTINGS = 10;

/** The linked words of a table's pairs that have one source word. */
export function* tableDictionary(data: PhraseTableData): Generator<DictionaryEntry> {
  const table = new PhraseTable(data);
  const words = mapSides(data.vocabularies, (vocabulary) => new Vocabulary(vocabulary));
  for (let word = 0; word < words.source.size; word++) {
    const phrase = table.find([word]);
    if (phrase === NO_PHRASE) continue;
    for (let pair = data.pairOffsets[phrase]; pair < data.pairOffsets[phrase + 1]; pair++) {
      const targets = row(data.targets, pair);
      // A pair with unlinked words repeats a shorter one.
      const links = row(data.links, pair);
      if (links.length < targets.length) continue;
      for (const link of links) {
        const target = words.target.wordOf(targets[innerLinkTarget(link)]);
        yield { source: words.source.wordOf(word), target, count: (data.counts[pair] || 1) / links.length };
      }
    }
  }
}

/** The entries whose stems occur in the texts. */
export function dictionaryPairs(texts: Sides<StemmedText>, dictionary: Iterable<DictionaryEntry>): KnownPair[] {
  const pairs = new PairIndex();
  const counts: number[] = [];
  const totals = mapSides(texts, ({ stems }) => new Float64Array(stems.size));
  for (const entry of dictionary) {
    const ids = mapSides(texts, ({ stems }, side) => stemsOf(entry[side]).map((stem) => stems.idOf(stem)));
    const count = entry.count / Math.max(ids.source.length, ids.target.length);
    for (const source of ids.source) {
      for (const target of ids.target) {
        if (source !== UNKNOWN_WORD) totals.source[source] += count;
        if (target !== UNKNOWN_WORD) totals.target[target] += count;
        if (source === UNKNOWN_WORD || target === UNKNOWN_WORD) continue;
        const pair = pairs.add(source, target);
        counts[pair] = (counts[pair] ?? 0) + count;
      }
    }
  }
  return counts.map((count, pair) => {
    const [source, target] = pairs.pairs.subarray(2 * pair, 2 * pair + 2);
    const sightings = Math.max(totals.source[source], totals.target[target]);
    return { source, target, count: count * Math.min(1, MOST_SIGHTINGS / sightings) };
  });
}

/** Translation probabilities between stems. What a stem's translations leave over goes to the language at large. */
import { type Rows, rowsOf } from '../core/rows.js';
import { mapSides, SIDES, type Sides } from '../corpus/corpus.js';
import type { KnownPair } from './cognates.js';
import type { SentenceGroup } from './group.js';
import { countLinks } from './link-counts.js';
import type { StemmedText } from './stems.js';

/** Sightings with an unknown translation that every stem starts with. */
const UNKNOWN_COUNT = 0.6;
/** Taken off every count, since two stems meet now and then by chance. */
const DISCOUNT = 0.05;
const LEAST_PROBABILITY = 0.02;

export interface StemLexicon {
  /** For each source stem, its translations. An index into `values` is an entry. */
  readonly translations: Rows<Int32Array>;
  /** For each entry, P(that side's stem | the other stem) / P(that side's stem). */
  readonly lifts: Sides<Float32Array>;
  /** For each stem, the probability that its translation is none of its entries. */
  readonly unexplained: Sides<Float32Array>;
}

export function learnLexicon(
  texts: Sides<StemmedText>,
  groups: readonly SentenceGroup[],
  known: readonly KnownPair[],
): StemLexicon {
  const { pairs, counts, occurrences } = countLinks(texts, groups, known);
  // One occurrence is left out, as one group was from the counts.
  const totals = mapSides(occurrences, (side) => side.map((count) => Math.max(0, count - 1) + UNKNOWN_COUNT));
  for (const pair of known) for (const side of SIDES) totals[side][pair[side]] += pair.count;

  const unexplained = mapSides(texts, (text) => new Float32Array(text.stems.size).fill(1));
  const entries = Array.from(totals.source, (): { stem: number; lifts: Sides<number> }[] => []);
  for (let pair = 0; pair < pairs.size; pair++) {
    const source = pairs.pairs[2 * pair];
    const target = pairs.pairs[2 * pair + 1];
    const targetGivenSource = (counts[pair] - DISCOUNT) / totals.source[source];
    const sourceGivenTarget = (counts[pair] - DISCOUNT) / totals.target[target];
    if (Math.sqrt(targetGivenSource * sourceGivenTarget) < LEAST_PROBABILITY || targetGivenSource < 0) continue;
    unexplained.source[source] = Math.max(0, unexplained.source[source] - targetGivenSource);
    unexplained.target[target] = Math.max(0, unexplained.target[target] - sourceGivenTarget);
    const lifts = {
      source: sourceGivenTarget / texts.source.shares[source],
      target: targetGivenSource / texts.target.shares[target],
    };
    entries[source].push({ stem: target, lifts });
  }
  return {
    translations: rowsOf(
      Int32Array,
      entries.map((list) => list.map(({ stem }) => stem)),
    ),
    lifts: mapSides(texts, (_, side) => Float32Array.from(entries.flat(), ({ lifts }) => lifts[side])),
    unexplained,
  };
}

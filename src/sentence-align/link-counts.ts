/** Counts which stems translate which in the groups found so far: Model 1, trained by agreement (Liang et al. 2006). */
import { hashPair, PairIndex } from '../core/pair-index.js';
import { mapSides, type Sides } from '../corpus/corpus.js';
import type { KnownPair } from './cognates.js';
import { densityAt, distortionTable } from './distortion.js';
import { isPaired, type SentenceGroup } from './group.js';
import type { StemmedText } from './stems.js';

const ROUNDS = 4;
const LEAST_CONFIDENCE = 0.5;
/** Pairs of words that are looked at, in one group and in all. They bound time and memory. */
const MOST_GROUP_CELLS = 20_000;
const MOST_CELLS = 8_000_000;
/** The weight of translating no word, against 1 for all the words of the other side. */
const NULL_WEIGHT = 0.3;
/** Added to each stem's count, so that a rare stem does not attract every link (Moore 2004). */
const SMOOTHING = 3;

export interface LinkCounts {
  readonly pairs: PairIndex;
  /** For each pair, its known count and its expected links, less those of the one group that gave it most. */
  readonly counts: Float32Array;
  /** For each stem, how often it stood in the groups. */
  readonly occurrences: Sides<Float64Array>;
}

interface Example extends Sides<Int32Array> {
  readonly weight: number;
}

const cellsOf = ({ source, target }: Example): number => source.length * target.length;

/** Likely groups, evenly spread. A repeated group counts once, or its copies would vouch for each other. */
function chooseExamples(texts: Sides<StemmedText>, groups: readonly SentenceGroup[]): Example[] {
  const examples = new Map<number, Example>();
  for (const group of groups) {
    if (!isPaired(group) || group.confidence < LEAST_CONFIDENCE) continue;
    const example = { ...mapSides(texts, (text, side) => text.stemsIn(group[side])), weight: group.confidence };
    const hash = example.target.reduce(hashPair, example.source.reduce(hashPair, 1));
    if (cellsOf(example) <= MOST_GROUP_CELLS) examples.set(hash, example);
  }
  const all = [...examples.values()];
  const share = MOST_CELLS / all.reduce((sum, example) => sum + cellsOf(example), MOST_GROUP_CELLS);
  return all.filter((_, index) => Math.floor((index + 1) * share) > Math.floor(index * share));
}

/** Calls `count` with the probability of each link in an example, whose cells go source word by source word. */
function expectLinks(
  example: Example,
  cells: Int32Array,
  previous: Float32Array,
  totals: Sides<Float64Array>,
  texts: Sides<StemmedText>,
  links: Float32Array,
): void {
  const { source, target } = example;
  const table = distortionTable((source.length + target.length) / 2);
  const sourceSums = Float64Array.from(source, (stem) => NULL_WEIGHT * target.length * texts.source.shares[stem]);
  const targetSums = Float64Array.from(target, (stem) => NULL_WEIGHT * source.length * texts.target.shares[stem]);
  const sourceScales = Float64Array.from(source, (stem) => 1 / (totals.source[stem] + SMOOTHING));
  const targetScales = Float64Array.from(target, (stem) => 1 / (totals.target[stem] + SMOOTHING));
  for (let i = 0, cell = 0; i < source.length; i++) {
    for (let j = 0; j < target.length; j++, cell++) {
      links[cell] = previous[cells[cell]] * densityAt(table, (i + 0.5) / source.length, (j + 0.5) / target.length);
      targetSums[j] += links[cell] * sourceScales[i];
      sourceSums[i] += links[cell] * targetScales[j];
    }
  }
  for (let i = 0, cell = 0; i < source.length; i++) {
    for (let j = 0; j < target.length; j++, cell++) {
      links[cell] *= example.weight * Math.sqrt((sourceScales[i] * targetScales[j]) / (sourceSums[i] * targetSums[j]));
    }
  }
}

export function countLinks(
  texts: Sides<StemmedText>,
  groups: readonly SentenceGroup[],
  known: readonly KnownPair[],
): LinkCounts {
  const examples = chooseExamples(texts, groups);
  const pairs = new PairIndex();
  const knownIds = known.map(({ source, target }) => pairs.add(source, target));
  const occurrences = mapSides(texts, (text) => new Float64Array(text.stems.size));
  const cells = examples.map((example) => {
    const { source, target, weight } = example;
    for (const stem of source) occurrences.source[stem] += weight;
    for (const stem of target) occurrences.target[stem] += weight;
    const ids = new Int32Array(cellsOf(example));
    let cell = 0;
    for (const stem of source) for (const other of target) ids[cell++] = pairs.add(stem, other);
    return ids;
  });
  const knownCounts = new Float32Array(pairs.size);
  const totals = mapSides(occurrences, (counts) => counts.slice());
  known.forEach(({ source, target, count }, index) => {
    knownCounts[knownIds[index]] += count;
    totals.source[source] += count;
    totals.target[target] += count;
  });

  // The first round starts from how often two stems meet.
  let counts = knownCounts.slice();
  examples.forEach((example, index) => {
    const share = (2 * example.weight) / (example.source.length + example.target.length);
    for (const pair of cells[index]) counts[pair] += share;
  });
  const links = new Float32Array(MOST_GROUP_CELLS);
  const inGroup = new Float32Array(pairs.size);
  const largest = new Float32Array(pairs.size);
  for (let round = 1; round <= ROUNDS; round++) {
    const previous = counts;
    counts = knownCounts.slice();
    examples.forEach((example, index) => {
      const ids = cells[index];
      expectLinks(example, ids, previous, totals, texts, links);
      for (let cell = 0; cell < ids.length; cell++) counts[ids[cell]] += links[cell];
      if (round < ROUNDS) return;
      for (let cell = 0; cell < ids.length; cell++) inGroup[ids[cell]] += links[cell];
      for (const pair of ids) {
        largest[pair] = Math.max(largest[pair], inGroup[pair]);
        inGroup[pair] = 0;
      }
    });
  }
  return { pairs, counts: counts.map((count, pair) => count - largest[pair]), occurrences };
}

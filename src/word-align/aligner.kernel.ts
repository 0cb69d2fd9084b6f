// The word aligner's inner loops, in WebAssembly SIMD. shard-aligner.ts is the only caller.
import { byWord, ShardCounts } from './kernel/counts';
import { inputs } from './kernel/inputs';
import { ShardLinks } from './kernel/links';
import { Floats, fixed, floats, Ints, ints } from './kernel/memory';
import { JUMP_VALUES } from './layout';

export { release, reserve } from './kernel/memory';

const counts = fixed<ShardCounts>();
const links = fixed<ShardLinks>();

export function setSide(
  isSource: bool,
  wordCount: i32,
  stems: Ints,
  contexts: Ints,
  fields: Floats,
  jumps: Floats,
): void {
  const side = isSource ? inputs.source : inputs.target;
  side.wordCount = wordCount;
  side.stems = stems;
  side.contexts = contexts;
  side.fields = fields;
  side.jumps = jumps;
}

export function setTable(ofWords: bool, rows: Ints, offsets: Ints, targets: Ints, pairCounts: Floats): void {
  const table = ofWords ? inputs.wordTable : inputs.stemTable;
  table.shown = -1;
  table.rows = rows;
  table.offsets = offsets;
  table.targets = targets;
  table.counts = pairCounts;
  table.dense = floats(2 * inputs.target.wordCount).clear(2 * inputs.target.wordCount);
}

export function setMethod(agreement: bool, diagonalSlope: f32, sourceOrder: Ints): void {
  inputs.agreement = agreement;
  inputs.diagonalSlope = diagonalSlope;
  inputs.sourceOrder = sourceOrder;
}

export function setShard(
  pairCount: i32,
  cellOffsets: Ints,
  sourceOffsets: Ints,
  sourceWords: Ints,
  targetOffsets: Ints,
  targetWords: Ints,
): void {
  inputs.pairCount = pairCount;
  inputs.cellOffsets = cellOffsets;
  inputs.source.offsets = sourceOffsets;
  inputs.source.words = sourceWords;
  inputs.target.offsets = targetOffsets;
  inputs.target.words = targetWords;
}

/** Results are lists of arrays, each as its address and length. */
let results: Ints = changetype<Ints>(0);
let resultCount = 0;

function give<T>(array: T, length: i32): void {
  results[resultCount++] = changetype<i32>(array);
  results[resultCount++] = length;
}

function openResults(): void {
  results = ints(16);
  resultCount = 0;
}

export function countShard(hmm: bool, first: bool, leastCount: f32): Ints {
  counts.count(hmm, first, leastCount);
  openResults();
  give(counts.sources, counts.rowCount);
  give(byWord.offsets, counts.rowCount + 1);
  give(byWord.targets, byWord.size);
  give(byWord.counts, 2 * byWord.size);
  give(counts.sourceNulls, inputs.source.wordCount);
  give(counts.targetNulls, inputs.target.wordCount);
  give(counts.sourceJumps, JUMP_VALUES);
  give(counts.targetJumps, JUMP_VALUES);
  return results;
}

export function linkShard(leastPosterior: f32): Ints {
  links.link(leastPosterior);
  openResults();
  give(links.offsets, inputs.pairCount + 1);
  give(links.links, links.offsets[inputs.pairCount]);
  give(links.probabilities, links.offsets[inputs.pairCount]);
  give(links.scores, inputs.pairCount);
  give(links.sourceChoices, inputs.source.offsets[inputs.pairCount]);
  give(links.targetChoices, inputs.target.offsets[inputs.pairCount]);
  return results;
}

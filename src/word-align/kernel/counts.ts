// The E step for one shard.
import { JUMP_VALUES } from '../layout';
import { NO_TOKEN } from './cells';
import { Direction } from './direction';
import { inputs } from './inputs';
import { Floats, fixed, floats, Ints, ints } from './memory';
import { cells, openShard, runHmms, runModel1, source, sourceHmm, target, targetHmm } from './pair-aligner';

/**
 * The first round counts every pair of words that meet. It keeps those whose count is at least this share of the
 * geometric mean of the two words' frequencies in the shard; the others can come back in later rounds.
 */
const LEAST_ASSOCIATION: f32 = 0.0025;

/** A list of target words, each with two counts: of the direction that predicts it, and of the other. */
@unmanaged
export class Entries {
  /** Row `r` is the entries `offsets[r] .. offsets[r + 1]`. */
  offsets: Ints;
  targets: Ints;
  counts: Floats;
  size: i32;

  reserve(rows: i32, capacity: i32): void {
    this.offsets = ints(rows + 1).clear(rows + 1);
    this.targets = ints(capacity + 1);
    this.counts = floats(2 * capacity + 2);
    this.size = 0;
  }

  add(word: i32, forTarget: f32, forSource: f32): void {
    const at = this.size++;
    this.targets[at] = word;
    this.counts[2 * at] = forTarget;
    this.counts[2 * at + 1] = forSource;
  }
}

/** With a row for each source token. */
const byToken = fixed<Entries>();
/** With a row for each source word that has counts. */
export const byWord = fixed<Entries>();

@unmanaged
export class ShardCounts {
  rowCount: i32;
  /** The source word of each row of `pairs`. */
  sources: Ints;
  sourceNulls: Floats;
  targetNulls: Floats;
  sourceJumps: Floats;
  targetJumps: Floats;

  count(hmm: bool, first: bool, leastCount: f32): void {
    openShard();
    this.sourceNulls = floats(inputs.source.wordCount).clear(inputs.source.wordCount);
    this.targetNulls = floats(inputs.target.wordCount).clear(inputs.target.wordCount);
    this.sourceJumps = floats(JUMP_VALUES).clear(JUMP_VALUES);
    this.targetJumps = floats(JUMP_VALUES).clear(JUMP_VALUES);
    byToken.reserve(inputs.source.offsets[inputs.pairCount], inputs.cellOffsets[inputs.pairCount]);
    for (let pair = 0; pair < inputs.pairCount; pair++) {
      if (!inputs.isAligned(pair)) continue;
      if (hmm) {
        runHmms(pair);
        sourceHmm.countJumps(this.sourceJumps);
        targetHmm.countJumps(this.targetJumps);
      } else runModel1(pair);
      countNulls(source, this.sourceNulls);
      countNulls(target, this.targetNulls);
      countLinks(byToken.offsets.from(inputs.source.offsets[pair]), hmm, first ? 0 : leastCount);
    }
    this.addUpByWord(first ? LEAST_ASSOCIATION : 0);
  }

  private addUpByWord(leastAssociation: f32): void {
    const targetCount = inputs.target.wordCount;
    const sums = floats(2 * targetCount).clear(2 * targetCount);
    const touched = ints(targetCount + 1);
    const targetTokens = floats(targetCount).clear(targetCount);
    for (let token = 0; token < inputs.target.offsets[inputs.pairCount]; token++)
      targetTokens[inputs.target.words[token]] += 1;
    const targets = byToken.targets;
    const counts = byToken.counts;
    const pairs = byWord;
    pairs.reserve(inputs.source.wordCount, byToken.size);
    this.sources = ints(inputs.source.wordCount);
    this.rowCount = 0;
    for (let rank = 0; rank < inputs.source.wordCount; rank++) {
      const word = inputs.sourceOrder[rank];
      let touchedCount = 0;
      let tokens: f32 = 0;
      for (let token = cells.firstTokens[word]; token !== NO_TOKEN; token = cells.nextTokens[token], tokens++) {
        for (let at = byToken.offsets[token], end = byToken.offsets[token + 1]; at < end; at++) {
          const sum = sums.address(2 * targets[at]);
          touched[touchedCount] = targets[at];
          touchedCount += i32(load<u64>(sum) === 0);
          v128.store64_lane(sum, f32x4.add(v128.load64_zero(sum), v128.load64_zero(counts.address(2 * at))), 0);
        }
      }
      if (touchedCount === 0) continue;
      const bar = leastAssociation * leastAssociation * tokens;
      for (let at = 0; at < touchedCount; at++) {
        const sum = sums.from(2 * touched[at]);
        pairs.add(touched[at], sum[0], sum[1]);
        pairs.size -= i32(sum[0] * sum[1] < bar * targetTokens[touched[at]]);
        sum[0] = sum[1] = 0;
      }
      this.sources[this.rowCount++] = word;
      pairs.offsets[this.rowCount] = pairs.size;
    }
  }
}

function countNulls(direction: Direction, counts: Floats): void {
  for (let at = 0; at < direction.length; at++) counts[direction.words[at]] += direction.nullPosteriors[at];
}

/** Adds the links of the pair in view to `byToken`, whose offsets for this pair are `offsets`. */
function countLinks(offsets: Ints, hmm: bool, least: f32): void {
  const width = target.paddedLength;
  offsets[0] = byToken.size;
  for (let row = 0; row < source.length; row++) {
    const forSource = source.posteriors.from(row * width);
    const forTarget = source.oppositePosteriors.from(row * width);
    for (let block = 0; block < width; block += 64) {
      let likely: u64 = 0;
      for (let at = block, last = min(width, block + 64); at < last; at += 4) {
        if (inputs.agreement) {
          const product = f32x4.mul(forSource.four(at), forTarget.four(at));
          // Model 1's posteriors are so flat that their product would be tiny.
          const count = hmm ? product : f32x4.sqrt(product);
          forSource.setFour(at, count);
          forTarget.setFour(at, count);
        }
        const kept = f32x4.gt(f32x4.pmax(forSource.four(at), forTarget.four(at)), f32x4.splat(least));
        likely |= u64(i32x4.bitmask(kept)) << u64(at - block);
      }
      for (; likely !== 0; likely &= likely - 1) {
        const at = block + i32(ctz(likely));
        byToken.add(target.words[at], forTarget[at], forSource[at]);
      }
    }
    offsets[row + 1] = byToken.size;
  }
}

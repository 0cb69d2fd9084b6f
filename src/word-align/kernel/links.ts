// The posteriors and directional links of one shard.
import { inputs } from './inputs';
import { Floats, floats, Ints, ints } from './memory';
import { openShard, reconsider, runHmms, source, sourceHmm, target, targetHmm } from './pair-aligner';

@unmanaged
export class ShardLinks {
  /** A row of packed links for each pair, each with the mean of its two posteriors. */
  offsets: Ints;
  links: Ints;
  probabilities: Floats;
  scores: Floats;
  /** For each token, the position on the other side that it picks, or -1. */
  sourceChoices: Ints;
  targetChoices: Ints;

  link(leastPosterior: f32): void {
    openShard();
    const cellCount = inputs.cellOffsets[inputs.pairCount];
    this.offsets = ints(inputs.pairCount + 1).clear(1);
    this.links = ints(cellCount);
    this.probabilities = floats(cellCount);
    this.scores = floats(inputs.pairCount);
    this.sourceChoices = noChoices(inputs.source.offsets[inputs.pairCount]);
    this.targetChoices = noChoices(inputs.target.offsets[inputs.pairCount]);
    for (let pair = 0; pair < inputs.pairCount; pair++) {
      this.offsets[pair + 1] = this.offsets[pair];
      this.scores[pair] = F32.NaN;
      if (!inputs.isAligned(pair)) continue;
      source.choices = this.sourceChoices.from(inputs.source.offsets[pair]);
      target.choices = this.targetChoices.from(inputs.target.offsets[pair]);
      runHmms(pair);
      this.scores[pair] = (sourceHmm.logRatio() + targetHmm.logRatio()) / f32(source.length + target.length);
      if (inputs.agreement) reconsider();
      this.offsets[pair + 1] = this.keepLikely(this.offsets[pair], leastPosterior);
      if (inputs.agreement) continue;
      sourceHmm.runViterbi();
      targetHmm.runViterbi();
    }
  }

  private keepLikely(start: i32, leastPosterior: f32): i32 {
    let end = start;
    for (let row = 0; row < source.length; row++) {
      const forSource = source.posteriors.from(row * target.paddedLength);
      const forTarget = source.oppositePosteriors.from(row * target.paddedLength);
      for (let at = 0; at < target.length; at++) {
        const mean = (forSource[at] + forTarget[at]) / 2;
        if (mean < leastPosterior) continue;
        this.links[end] = (row << 16) | at;
        this.probabilities[end++] = min<f32>(1, mean);
      }
    }
    return end;
  }
}

function noChoices(length: i32): Ints {
  const choices = ints(length);
  for (let at = 0; at < length; at++) choices[at] = -1;
  return choices;
}

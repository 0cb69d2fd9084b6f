import { withCapacity } from '../core/arrays.js';
import type { Side } from '../corpus/corpus.js';
import type { Emissions } from './emissions.js';
import { BEFORE, FROM, JUMP_BUCKETS, JUMP_VALUES, MAX_JUMP, TO, WORD } from './jumps.js';
import { type AlignmentModel, GIVEN_NULL, WORD_FIELDS } from './model.js';
import { X } from './settings.js';
import { MAX_ALIGNED_TOKENS, type Shard } from './shard.js';
import { SENTENCE_START } from './word-traits.js';

const bucketOf = (jump: number): number => Math.max(0, Math.min(2 * MAX_JUMP, jump + MAX_JUMP));

export class Direction {
  /** Of the pair in view. The `m` predicted words each pick one of `n` given words, or none. */
  n = 0;
  m = 0;
  /** By source position, then target position, in both directions. */
  posteriors: Float64Array = new Float64Array();
  readonly nullPosteriors = new Float64Array(MAX_ALIGNED_TOKENS);
  readonly jumpCounts = new Float64Array(JUMP_VALUES);
  logLikelihood = 0;
  givenStride = 0;
  predictedStride = 0;
  values: Float32Array = new Float32Array();
  start = 0;
  private readonly nullEmissions = new Float64Array(MAX_ALIGNED_TOKENS);
  /** State 0 is the start of the sentence, and state i + 1 is given position i. */
  private readonly givenRows = new Int32Array(MAX_ALIGNED_TOKENS + 2);
  private readonly predictedRows = new Int32Array(MAX_ALIGNED_TOKENS + 2);
  private readonly jumpScales = new Float64Array(MAX_ALIGNED_TOKENS + 1);
  private readonly jumpSums: Float64Array;
  private readonly jumps: Float32Array;
  private readonly scales = new Float64Array(MAX_ALIGNED_TOKENS + 1);
  private readonly stateStarts = new Int32Array(MAX_ALIGNED_TOKENS + 2);
  private readonly linkStarts = new Int32Array(MAX_ALIGNED_TOKENS + 2);
  private states: Int32Array = new Int32Array();
  private alphas: Float64Array = new Float64Array();
  private links: Int32Array = new Int32Array();
  private linkEmissions: Float64Array = new Float64Array();
  private readonly dense = new Float64Array(MAX_ALIGNED_TOKENS + 1);
  private readonly betas = new Float64Array(MAX_ALIGNED_TOKENS + 1);
  private readonly work = new Float64Array(MAX_ALIGNED_TOKENS + 1);
  private readonly candidates = new Int32Array(MAX_ALIGNED_TOKENS + 1);
  private readonly beam = X.beam ?? 1e-4;

  constructor(
    private readonly model: AlignmentModel,
    private readonly side: Side,
  ) {
    this.jumps = model[side].jumps;
    this.jumpSums = Float64Array.from(this.jumps.subarray(FROM, TO));
    for (let at = 0; at < this.jumpSums.length; at++)
      if (at % JUMP_BUCKETS > 0) this.jumpSums[at] += this.jumpSums[at - 1];
  }

  view(shard: Shard, pair: number, emissions: Emissions): void {
    const forTarget = this.side === 'target';
    const given = forTarget ? shard.source : shard.target;
    const predicted = forTarget ? shard.target : shard.source;
    const givenContexts = (forTarget ? this.model.source : this.model.target).contexts;
    const { contexts, fields } = forTarget ? this.model.target : this.model.source;
    const n = given.offsets[pair + 1] - given.offsets[pair];
    const m = predicted.offsets[pair + 1] - predicted.offsets[pair];
    this.n = n;
    this.m = m;
    this.givenStride = forTarget ? m : 1;
    this.predictedStride = forTarget ? 1 : n;
    this.values = emissions.values;
    this.start = emissions.starts[pair] + (forTarget ? 0 : 1);
    this.posteriors = withCapacity(this.posteriors, n * m);
    this.givenRows[0] = this.predictedRows[0] = SENTENCE_START * JUMP_BUCKETS;
    for (let i = 0; i < n; i++)
      this.givenRows[i + 1] = givenContexts[given.values[given.offsets[pair] + i]] * JUMP_BUCKETS;
    for (let j = 0; j < m; j++) {
      const word = predicted.values[predicted.offsets[pair] + j];
      this.predictedRows[j + 1] = contexts[word] * JUMP_BUCKETS;
      this.nullEmissions[j] = this.model.settings.nullProbability * fields[WORD_FIELDS * word + GIVEN_NULL];
    }
  }

  model1(): void {
    const { n, m, values, start, givenStride, predictedStride, posteriors, work } = this;
    const prior = (1 - this.model.settings.nullProbability) / n;
    const slope = X.diag ?? 0;
    for (let j = 0; j < m; j++) {
      let sum = 0,
        z = 0;
      for (let i = 0, cell = j * predictedStride; i < n; i++, cell += givenStride) {
        const w = 1 / (1 + slope * Math.abs((i + 0.5) / n - (j + 0.5) / m));
        z += w;
        work[i] = w * values[start + 2 * cell];
        sum += work[i];
      }
      const p = (prior * n) / z;
      const scale = 1 / (p * sum + this.nullEmissions[j] * (X.null1 ?? 1));
      this.nullPosteriors[j] = this.nullEmissions[j] * scale * (X.null1 ?? 1);
      for (let i = 0, cell = j * predictedStride; i < n; i++, cell += givenStride)
        posteriors[cell] = work[i] * p * scale;
    }
  }

  hmm(): void {
    this.scaleJumps();
    this.forward();
    this.backward();
  }

  private scaleJumps(): void {
    const { n, jumps, jumpSums, givenRows } = this;
    const linked = 1 - this.model.settings.nullProbability;
    for (let state = 0; state <= n; state++) {
      const row = givenRows[state];
      const least = 1 - state;
      const most = n + 1 - state;
      const low = row + bucketOf(least);
      const high = row + bucketOf(most);
      const sum =
        jumpSums[high] -
        jumpSums[low] +
        jumps[low] * (1 + Math.max(0, -least - MAX_JUMP)) +
        jumps[high] * Math.max(0, most - MAX_JUMP);
      this.jumpScales[state] = X.nonorm ? linked : linked / sum;
    }
  }

  private forward(): void {
    const {
      n,
      m,
      values,
      givenStride,
      jumps,
      givenRows,
      jumpScales,
      dense,
      work,
      stateStarts,
      linkStarts,
      candidates,
    } = this;
    const size = (n + 1) * (m + 1);
    if (this.states.length < size) {
      this.states = new Int32Array(2 * size);
      this.alphas = new Float64Array(2 * size);
      this.links = new Int32Array(2 * size);
      this.linkEmissions = new Float64Array(2 * size);
    }
    const { states, alphas, links, linkEmissions } = this;
    states[0] = 0;
    alphas[0] = 1;
    stateStarts[1] = 1;
    let stateEnd = 1;
    let linkEnd = 0;
    this.logLikelihood = 0;
    for (let j = 0; j < m; j++) {
      const column = this.start + 2 * j * this.predictedStride;
      const nullEmission = this.nullEmissions[j];
      let best = nullEmission;
      for (let i = 0, at = column; i < n; i++, at += 2 * givenStride) if (values[at] > best) best = values[at];
      const least = best * this.model.settings.emissionBeam;
      let candidateCount = 0;
      for (let i = 0, at = column; i < n; i++, at += 2 * givenStride) {
        candidates[candidateCount] = i + 1;
        candidateCount += +(values[at] >= least);
      }
      const from = stateStarts[j];
      const to = stateEnd;
      const wordRow = WORD + this.predictedRows[j + 1];
      const beforeRow = BEFORE + this.predictedRows[j];
      let total = nullEmission;
      for (let k = 0; k < candidateCount; k++) {
        const state = candidates[k];
        const toRow = TO + givenRows[state];
        let sum = 0;
        for (let at = from; at < to; at++) {
          const previous = states[at];
          const bucket = bucketOf(state - previous);
          sum +=
            alphas[at] *
            jumpScales[previous] *
            jumps[givenRows[previous] + bucket] *
            jumps[toRow + bucket] *
            jumps[wordRow + bucket] *
            jumps[beforeRow + bucket];
        }
        work[k] = sum * values[column + 2 * (state - 1) * givenStride];
        total += work[k];
      }
      const scale = 1 / total;
      const floor = this.beam * total;
      for (let at = from; at < to; at++) dense[states[at]] = alphas[at] * nullEmission;
      for (let k = 0; k < candidateCount; k++) {
        if (work[k] < floor) continue;
        const state = candidates[k];
        links[linkEnd] = state;
        linkEmissions[linkEnd++] = values[column + 2 * (state - 1) * givenStride] * scale;
        states[stateEnd] = state;
        alphas[stateEnd++] = (work[k] + dense[state]) * scale;
        dense[state] = 0;
      }
      for (let at = from; at < to; at++) {
        const state = states[at];
        if (dense[state] >= floor) {
          states[stateEnd] = state;
          alphas[stateEnd++] = dense[state] * scale;
        }
        dense[state] = 0;
      }
      this.scales[j] = scale;
      this.logLikelihood += Math.log(total);
      stateStarts[j + 2] = stateEnd;
      linkStarts[j + 1] = linkEnd;
    }
  }

  private backward(): void {
    const {
      n,
      m,
      jumps,
      givenRows,
      jumpScales,
      states,
      alphas,
      links,
      linkEmissions,
      stateStarts,
      linkStarts,
      betas,
      work,
      posteriors,
      jumpCounts,
    } = this;
    posteriors.fill(0, 0, n * m);
    let total = 0;
    for (let at = stateStarts[m]; at < stateStarts[m + 1]; at++) {
      const state = states[at];
      betas[state] = jumpScales[state] * jumps[givenRows[state] + bucketOf(n + 1 - state)];
      total += alphas[at] * betas[state];
    }
    for (let at = stateStarts[m]; at < stateStarts[m + 1]; at++) {
      const state = states[at];
      betas[state] /= total;
      jumpCounts[givenRows[state] + bucketOf(n + 1 - state)] += alphas[at] * betas[state];
    }
    for (let j = m - 1; j >= 0; j--) {
      const from = stateStarts[j];
      const to = stateStarts[j + 1];
      const nullEmission = this.nullEmissions[j] * this.scales[j];
      const wordRow = WORD + this.predictedRows[j + 1];
      const beforeRow = BEFORE + this.predictedRows[j];
      let unlinked = 0;
      for (let at = from; at < to; at++) {
        work[at - from] = nullEmission * betas[states[at]];
        unlinked += alphas[at] * work[at - from];
      }
      this.nullPosteriors[j] = unlinked;
      for (let link = linkStarts[j]; link < linkStarts[j + 1]; link++) {
        const state = links[link];
        const toRow = TO + givenRows[state];
        const ahead = linkEmissions[link] * betas[state];
        let posterior = 0;
        for (let at = from; at < to; at++) {
          const previous = states[at];
          const bucket = bucketOf(state - previous);
          const path =
            ahead *
            jumpScales[previous] *
            jumps[givenRows[previous] + bucket] *
            jumps[toRow + bucket] *
            jumps[wordRow + bucket] *
            jumps[beforeRow + bucket];
          work[at - from] += path;
          const share = path * alphas[at];
          posterior += share;
          if (share < 0.002) continue;
          jumpCounts[givenRows[previous] + bucket] += share;
          jumpCounts[toRow + bucket] += share;
          jumpCounts[wordRow + bucket] += share;
          jumpCounts[beforeRow + bucket] += share;
        }
        posteriors[(state - 1) * this.givenStride + j * this.predictedStride] = posterior;
      }
      for (let at = to; at < stateStarts[j + 2]; at++) betas[states[at]] = 0;
      for (let at = from; at < to; at++) betas[states[at]] = work[at - from];
    }
    betas[0] = 0;
  }

  /** For each predicted word, the given position with the highest posterior, or -1. */
  bestLinks(choices: Int32Array): void {
    for (let j = 0; j < this.m; j++) {
      let best = this.nullPosteriors[j];
      choices[j] = -1;
      for (let link = this.linkStarts[j]; link < this.linkStarts[j + 1]; link++) {
        const i = this.links[link] - 1;
        const posterior = this.posteriors[i * this.givenStride + j * this.predictedStride];
        if (posterior <= best) continue;
        best = posterior;
        choices[j] = i;
      }
    }
  }
}

import { withCapacity } from '../core/arrays.js';
import type { Task } from '../core/executor.js';
import { rowCount } from '../core/rows.js';
import { Direction } from './direction.js';
import { Emissions } from './emissions.js';
import type { AlignmentCounts, AlignmentModel } from './model.js';
import { PairCountsBuilder } from './pair-counts.js';
import { X } from './settings.js';
import { cellCount, NO_TOKEN, type Shard } from './shard.js';

export interface Round {
  readonly model: AlignmentModel;
  readonly hmm: boolean;
  readonly index: number;
}

export function couple(a: Direction, b: Direction, floor: number, near: number): void {
  const n = a.n,
    m = a.m,
    values = a.values,
    start = a.start;
  const p = a.posteriors,
    q = b.posteriors;
  for (let i = 0, cell = 0; i < n; i++)
    for (let j = 0; j < m; j++, cell++) {
      values[start + 2 * cell] *=
        (floor + q[cell] + near * ((j > 0 ? q[cell - 1] : 0) + (j + 1 < m ? q[cell + 1] : 0))) * (X.cScale ?? 1);
      values[start + 2 * cell + 1] *=
        (floor + p[cell] + near * ((i > 0 ? p[cell - m] : 0) + (i + 1 < n ? p[cell + m] : 0))) * (X.cScale ?? 1);
    }
  a.hmm();
  b.hmm();
}

export const countTask: Task<Round, Shard, AlignmentCounts> = {
  module: import.meta.url,
  label: 'Learning word links',
  prepare({ model, hmm, index }) {
    const emissions = new Emissions(model);
    const forTarget = new Direction(model, 'target');
    const forSource = new Direction(model, 'source');
    const builder = new PairCountsBuilder(model.target.stems.length);
    let starts = new Int32Array();
    let targets = new Int32Array();
    let counts = new Float32Array();
    const agreement = model.settings.agreement;
    const least = index === 0 ? 0 : (X.least ?? 0.001);
    const mode = X.mode ?? 0;
    const near = hmm ? (X.near ?? 0) : 0;
    const nullMode = X.nullMode ?? 0;
    return (shard) => {
      emissions.fill(shard);
      const nulls = {
        source: new Float32Array(model.source.stems.length),
        target: new Float32Array(model.target.stems.length),
      };
      forTarget.jumpCounts.fill(0);
      forSource.jumpCounts.fill(0);
      starts = withCapacity(starts, shard.source.values.length + 1);
      let end = 0;
      for (let pair = 0; pair < rowCount(shard.source); pair++) {
        const s0 = shard.source.offsets[pair],
          t0 = shard.target.offsets[pair];
        const cells = cellCount(shard, pair);
        if (cells === 0) {
          starts.fill(end, s0, shard.source.offsets[pair + 1] + 1);
          continue;
        }
        forTarget.view(shard, pair, emissions);
        forSource.view(shard, pair, emissions);
        if (hmm) {
          forTarget.hmm();
          forSource.hmm();
          if (X.cTrain) couple(forTarget, forSource, X.cFloor, X.cNear ?? 0);
        } else {
          forTarget.model1();
          forSource.model1();
        }
        targets = withCapacity(targets, end + cells);
        counts = withCapacity(counts, 2 * (end + cells));
        const { n, m, posteriors: p } = forTarget;
        const q = forSource.posteriors;
        for (let i = 0, cell = 0; i < n; i++) {
          for (let j = 0; j < m; j++, cell++) {
            let a = p[cell],
              b = q[cell];
            if (a + b < least) continue;
            if (agreement) {
              if (near) {
                const a2 = a * Math.min(1, b + near * ((j > 0 ? q[cell - 1] : 0) + (j + 1 < m ? q[cell + 1] : 0)));
                b *= Math.min(1, a + near * ((i > 0 ? p[cell - m] : 0) + (i + 1 < n ? p[cell + m] : 0)));
                a = a2;
              } else
                a = b = mode === 1 || (mode === 2 && !hmm) || (mode === 3 && index === 0) ? Math.sqrt(a * b) : a * b;
              if (a + b <= least) continue;
            }
            targets[end] = shard.target.values[t0 + j];
            counts[2 * end] = a;
            counts[2 * end++ + 1] = b;
            if (nullMode && hmm) {
              nulls.source[shard.source.values[s0 + i]] -= b;
              nulls.target[shard.target.values[t0 + j]] -= a;
            }
          }
          starts[s0 + i + 1] = end;
          nulls.source[shard.source.values[s0 + i]] += nullMode && hmm ? 1 : forSource.nullPosteriors[i];
        }
        for (let j = 0; j < m; j++)
          nulls.target[shard.target.values[t0 + j]] += nullMode && hmm ? 1 : forTarget.nullPosteriors[j];
      }
      const { first, next } = emissions.occurrences;
      for (const word of model.source.byStem) {
        for (let token = first[word]; token !== NO_TOKEN; token = next[token]) {
          for (let at = starts[token]; at < starts[token + 1]; at++)
            builder.add(targets[at], counts[2 * at], counts[2 * at + 1]);
        }
        builder.endRow(word, index === 0 ? 0 : (X.leastRow ?? 0));
      }
      return {
        pairs: builder.build(),
        nulls,
        jumps: { source: forSource.jumpCounts.slice(), target: forTarget.jumpCounts.slice() },
      };
    };
  },
};

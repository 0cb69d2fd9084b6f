import type { Task } from '../core/executor.js';
import { RowsBuilder, rowCount } from '../core/rows.js';
import { packLink } from '../corpus/links.js';
import { LEAST_POSTERIOR, type WordAlignment } from './alignment.js';
import { couple } from './count-task.js';
import { Direction } from './direction.js';
import { Emissions } from './emissions.js';
import type { AlignmentModel } from './model.js';
import { X } from './settings.js';
import { cellCount, MAX_ALIGNED_TOKENS, type Shard } from './shard.js';
import { type Heuristic, Symmetrizer } from './symmetrize.js';

export type LinkChoice = Heuristic | 'posterior';

export const linkTask: Task<{ model: AlignmentModel; heuristic: LinkChoice }, Shard, WordAlignment> = {
  module: import.meta.url,
  label: 'Linking words',
  prepare({ model, heuristic }) {
    const emissions = new Emissions(model);
    const forTarget = new Direction(model, 'target');
    const forSource = new Direction(model, 'source');
    const symmetrizer = heuristic === 'posterior' ? undefined : new Symmetrizer(heuristic);
    const choices = new Int32Array(MAX_ALIGNED_TOKENS);
    return (shard) => {
      emissions.fill(shard);
      const [links, byTarget, bySource, likely] = Array.from({ length: 4 }, () => new RowsBuilder(Uint32Array));
      const probabilities = new RowsBuilder(Float32Array);
      const scores = new Float32Array(rowCount(shard.source)).fill(Number.NaN);
      for (let pair = 0; pair < scores.length; pair++) {
        if (cellCount(shard, pair) === 0) {
          for (const rows of [links, byTarget, bySource, likely]) rows.endRow();
          continue;
        }
        forTarget.view(shard, pair, emissions);
        forSource.view(shard, pair, emissions);
        forTarget.hmm();
        forSource.hmm();
        const { n, m, posteriors: p } = forTarget;
        const q = forSource.posteriors;
        scores[pair] = (forTarget.logLikelihood + forSource.logLikelihood) / (n + m);
        if (X.cFloor) couple(forTarget, forSource, X.cFloor, X.cNear ?? 0);
        if (X.dump) Reflect.get(globalThis, 'dump')(n, m, p, q, shard, pair);
        const a: number[] = [],
          b: number[] = [];
        forTarget.bestLinks(choices);
        for (let j = 0; j < m; j++) if (choices[j] >= 0) a.push(packLink(choices[j], j));
        forSource.bestLinks(choices);
        for (let i = 0; i < n; i++) if (choices[i] >= 0) b.push(packLink(i, choices[i]));
        const [sortedA, sortedB] = [Uint32Array.from(a).sort(), Uint32Array.from(b)];
        byTarget.addRow(sortedA);
        bySource.addRow(sortedB);
        for (let i = 0, cell = 0; i < n; i++)
          for (let j = 0; j < m; j++, cell++) {
            const mean = (p[cell] + q[cell]) / 2;
            if (mean < LEAST_POSTERIOR) continue;
            likely.push(packLink(i, j));
            probabilities.push(mean);
            if (!symmetrizer && mean > 0.5) links.push(packLink(i, j));
          }
        likely.endRow();
        links.addRow(symmetrizer?.join(sortedA, sortedB) ?? []);
      }
      return {
        links: links.build(),
        byTarget: byTarget.build(),
        bySource: bySource.build(),
        posteriors: { links: likely.build(), probabilities: probabilities.build().values },
        scores,
      };
    };
  },
};

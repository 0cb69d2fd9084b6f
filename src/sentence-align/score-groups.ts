import type { Band } from './band.js';
import type { GroupPriors } from './group-priors.js';
import type { Lattice } from './lattice.js';
import type { LengthEvidence } from './length-evidence.js';
import { LARGEST_GROUP, SHAPES } from './shapes.js';
import type { WordEvidence } from './word-evidence.js';

export interface Evidence {
  readonly priors: GroupPriors;
  readonly lengths: LengthEvidence;
  readonly words: WordEvidence;
}

/** In nats. A group whose shape and lengths score less is not worth the time that its words take. */
const HOPELESS = -14;

/** Scores every group that starts and ends in the band. */
export function scoreGroups(band: Band, { priors, lengths, words }: Evidence): Lattice {
  const groups = new Float32Array(band.size * SHAPES.length).fill(Number.NEGATIVE_INFINITY);
  const { start, end } = band.source;
  for (let source = start + 1; source <= end; source++) {
    words.open(source - 1, {
      start: band.low(Math.max(start, source - LARGEST_GROUP)),
      end: band.high(Math.min(end, source - 1 + LARGEST_GROUP)),
    });
    for (let target = band.low(source); target <= band.high(source); target++) {
      const point = band.indexOf(source, target);
      for (let shape = 0; shape < SHAPES.length; shape++) {
        const { source: sources, target: targets } = SHAPES[shape];
        if (band.indexOf(source - sources, target - targets) < 0) continue;
        const sourceLength = lengths.length('source', source - sources, source);
        const targetLength = lengths.length('target', target - targets, target);
        const score = priors.score(shape, source, target) + lengths.score(sourceLength, targetLength, sources, targets);
        if (score < HOPELESS) continue;
        groups[point * SHAPES.length + shape] = score + words.score(source - sources, source, target - targets, target);
      }
    }
  }
  return { band, groups, omissions: priors.omissions };
}

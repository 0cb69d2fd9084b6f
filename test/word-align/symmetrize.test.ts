import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HEURISTICS, type Heuristic, symmetrize } from '../../src/word-align/symmetrize.js';
import { linesOf, linksOf } from './toy-corpus.js';

const SIZE = 6;

/** The heuristics over a whole grid, as Koehn's pseudocode has them. Each direction lists what its words pick. */
function oracle(byTarget: number[], bySource: number[], heuristic: Heuristic) {
  const points = Array.from({ length: SIZE * SIZE }, (_, at) => [at % SIZE, Math.floor(at / SIZE)]);
  const inTarget = ([i, j]: number[]) => i >= 0 && byTarget[j] === i;
  const inSource = ([i, j]: number[]) => j >= 0 && bySource[i] === j;
  const inUnion = (point: number[]) => inTarget(point) || inSource(point);
  const starts: Partial<Record<Heuristic, typeof inUnion>> = { union: inUnion, forward: inTarget, reverse: inSource };
  const taken = points.filter(starts[heuristic] ?? ((point) => inTarget(point) && inSource(point)));
  const uncovered = (point: number[]) =>
    [0, 1].filter((side) => taken.every((other) => other[side] !== point[side])).length;
  for (let before = -1; heuristic.startsWith('grow') && before < taken.length; ) {
    before = taken.length;
    for (const [i, j] of points) {
      if (!taken.some((point) => point[0] === i && point[1] === j)) continue;
      for (const step of ['10', '01', '12', '21', '00', '20', '02', '22']) {
        const neighbour = [i + Number(step[0]) - 1, j + Number(step[1]) - 1];
        if (inUnion(neighbour) && uncovered(neighbour) > 0) taken.push(neighbour);
      }
    }
  }
  for (const point of heuristic.includes('final') ? [...points.filter(inTarget), ...points.filter(inSource)] : []) {
    if (uncovered(point) >= (heuristic.endsWith('and') ? 2 : 1)) taken.push(point);
  }
  return taken.map((point) => point.join('-')).join(' ');
}

test.each(HEURISTICS)('%s agrees with the pseudocode', (heuristic) => {
  const picks = fc.array(fc.integer({ min: -1, max: SIZE - 1 }), { minLength: SIZE, maxLength: SIZE });
  fc.assert(
    fc.property(fc.array(fc.tuple(picks, picks), { maxLength: 3 }), (pairs) => {
      const byTarget = linksOf(...pairs.map(([picked]) => picked.map((i, j) => (i < 0 ? '' : `${i}-${j}`)).join(' ')));
      const bySource = linksOf(
        ...pairs.map(([, picked]) => picked.map((j, i) => (j < 0 ? '' : `${i}-${j}`)).join(' ')),
      );
      const expected = linksOf(...pairs.map((pair) => oracle(...pair, heuristic)));
      expect(linesOf(symmetrize({ byTarget, bySource }, heuristic))).toEqual(linesOf(expected));
    }),
  );
});

test.each([
  ['intersect', '0-0'],
  ['grow-diag', '0-0 0-1'],
  ['grow-diag-final', '0-0 0-1 3-0 4-4'],
  ['grow-diag-final-and', '0-0 0-1 4-4'],
] as const)('%s gives %s in a worked example', (heuristic, expected) => {
  const directions = { byTarget: linksOf('0-0 0-1 4-4'), bySource: linksOf('0-0 3-0') };
  expect(linesOf(symmetrize(directions, heuristic))).toEqual([expected]);
});

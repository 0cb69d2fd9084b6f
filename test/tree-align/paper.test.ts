import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { inlineExecutor } from '../../src/core/executor.js';
import { PairIndex } from '../../src/core/pair-index.js';
import { row } from '../../src/core/rows.js';
import { mapSides, type ParallelCorpus, type Sides } from '../../src/corpus/corpus.js';
import { linkSource, linkTarget } from '../../src/corpus/links.js';
import { type Tree, unpackNodes } from '../../src/syntax/trees.js';
import { Vocabulary } from '../../src/text/vocabulary.js';
import { linkTrees, wholeRun } from '../../src/tree-align/link-trees.js';
import { TreePair } from '../../src/tree-align/pair-linker.js';
import { LexicalScores, NO_SCORE } from '../../src/tree-align/paper/lexical-scores.js';
import type { PaperVariant } from '../../src/tree-align/paper/paper-linker.js';
import { probabilityTable } from '../../src/tree-align/paper/probability-table.js';
import { NULL_WORD, packLexicon } from '../../src/word-align/lexicon.js';
import { anyShape, described, inConflict, inputOf } from './support.js';

type Entry = [source: string, target: string, targetGivenSource: number, sourceGivenTarget: number];
type Input = ReturnType<typeof inputOf>;
type Hypothesis = Sides<Tree> & { score: number };

function lexiconOf(corpus: ParallelCorpus, entries: Entry[]) {
  const index = new PairIndex();
  const tables = [new Float64Array(entries.length), new Float64Array(entries.length)];
  const id = (side: keyof ParallelCorpus, word: string) =>
    word === 'NULL' ? NULL_WORD : new Vocabulary(corpus[side].vocabulary).idOf(word);
  for (const [source, target, ...probabilities] of entries) {
    const entry = index.add(id('source', source), id('target', target));
    for (const k of [0, 1]) tables[k][entry] = probabilities[k];
  }
  return packLexicon(index, tables[0], tables[1]);
}

/** Every pair of nodes that are not unary, with log2 γ as the product computes it. */
function hypothesesOf(input: Input, entries: Entry[], variant: 1 | 2): Hypothesis[] {
  const run = wholeRun(input.corpus, input.trees);
  const trees = new TreePair();
  const scores = new LexicalScores(probabilityTable(lexiconOf(input.corpus, entries)), variant, trees);
  trees.load(run, 0);
  scores.load(run, 0);
  const nodes = mapSides(input.trees, (side) =>
    [...unpackNodes(side, 0).entries()].filter(([, node]) => node.children.length !== 1),
  );
  return nodes.source.flatMap(([s, source]) =>
    nodes.target.map(([t, target]) => {
      const score = scores.score(s, t);
      return { source, target, score: score > NO_SCORE ? score / 2 ** 20 : Number.NEGATIVE_INFINITY };
    }),
  );
}

/** γ straight from its formula. */
function slowGamma({ corpus }: Input, entries: Entry[], variant: 1 | 2, nodes: Sides<Tree>) {
  const words = mapSides(corpus, (text) => new Vocabulary(text.vocabulary).wordsOf(text.sentences.values));
  const direction = (given: keyof typeof words, predicted: keyof typeof words) => {
    const table = (y: string, x: string) => {
      const [source, target] = given === 'source' ? [x, y] : [y, x];
      return entries.findLast((entry) => entry[0] === source && entry[1] === target)?.[given === 'source' ? 2 : 3] ?? 0;
    };
    const p = (y: string, x: string) => {
      if (x === 'NULL' && y === 'NULL') return 0;
      if (y === 'NULL' && [...words[predicted], 'NULL'].every((other) => table(other, x) === 0)) return 1;
      if (x === 'NULL' && variant === 2 && words[given].every((other) => table(y, other) === 0)) return 1;
      return table(y, x);
    };
    const alpha = (ys: string[], xs: string[]) => {
      const [factors, terms] = variant === 2 ? [ys, xs] : [xs, ys];
      return [...factors, 'NULL'].reduce((product, a) => {
        const sum = [...terms, 'NULL'].reduce((total, b) => total + (variant === 2 ? p(a, b) : p(b, a)), 0);
        return (product * (a === 'NULL' ? sum || 1 : sum)) / (variant === 2 ? xs.length + 1 : 1);
      }, 1);
    };
    const part = (side: keyof typeof words, inside: boolean) =>
      words[side].filter((_, at) => (at >= nodes[side].start && at < nodes[side].end) === inside);
    return alpha(part(predicted, true), part(given, true)) * alpha(part(predicted, false), part(given, false));
  };
  return direction('source', 'target') * direction('target', 'source');
}

/** Greedy selection by sorting and filtering lists. */
function slowSelection(hypotheses: Hypothesis[], { skip, span1 }: PaperVariant) {
  let open = hypotheses.filter(({ score }) => score > Number.NEGATIVE_INFINITY);
  const links: Hypothesis[] = [];
  const step = (inPool: (hypothesis: Hypothesis) => boolean) => {
    const pool = open.filter(inPool);
    const marked = new Set<Tree>();
    for (const score of [...new Set(pool.map((h) => h.score))].sort((a, b) => b - a)) {
      const group = pool.filter((h) => h.score === score && !marked.has(h.source) && !marked.has(h.target));
      if (group.length > 0 && group.every((a) => group.every((b) => a === b || !inConflict(a, b)))) {
        links.push(...group);
        open = open.filter((h) => group.every((link) => !inConflict(h, link)));
        return true;
      }
      if (skip === 2) for (const { source, target } of group) marked.add(source).add(target);
    }
    return false;
  };
  const first = (h: Hypothesis) => !span1 || [h.source, h.target].every(({ start, end }) => end - start > 1);
  while (step(first) || step((h) => !first(h)));
  return links;
}

const probability = fc.constantFrom(0, 0.1, 0.25, 0.5, 0.9);
const anyCase = fc.record({
  source: anyShape(fc.constantFrom(...'abcd')),
  target: anyShape(fc.constantFrom(...'wxyz')),
  entries: fc
    .array(fc.tuple(fc.constantFrom(...'abcd', 'NULL'), fc.constantFrom(...'wxyz', 'NULL'), probability, probability), {
      minLength: 4,
      maxLength: 40,
      size: 'max',
    })
    .map((entries): Entry[] => entries.filter(([source, target]) => source !== target)),
});

describe("the paper's score", () => {
  const entries: Entry[] = [
    ['the', 'das', 0.7, 0.6],
    ['the', 'haus', 0.1, 0.1],
    ['the', 'NULL', 0.2, 0.4],
    ['house', 'das', 0.1, 0.1],
    ['house', 'haus', 0.8, 0.9],
    ['NULL', 'das', 0.3, 0.1],
  ];

  it.each([
    [2, [2.987654e-5, 5.625e-5, 1.5625e-7]],
    [1, [0.0864, 0.054432, 7.2e-5]],
  ] as const)('gives the worked values for score%i', (variant, expected) => {
    const input = inputOf([{ source: ['NP', 'the', 'house'], target: ['NP', 'das', 'haus'] }]);
    const gammas = hypothesesOf(input, entries, variant).map(({ score }) => 2 ** score);
    const [roots, houseHaus, theHaus] = [gammas[0], gammas[8], gammas[5]];
    for (const [k, gamma] of [roots, houseHaus, theHaus].entries()) expect(gamma / expected[k]).toBeCloseTo(1, 4);
  });

  it.each([1, 2] as const)('equals the formula for score%i, zeros included', (variant) => {
    const property = fc.property(anyCase, (pair) => {
      const input = inputOf([pair]);
      for (const hypothesis of hypothesesOf(input, pair.entries, variant).slice(0, 40)) {
        expect(hypothesis.score).toBeCloseTo(Math.log2(slowGamma(input, pair.entries, variant, hypothesis)), 3);
      }
    });
    fc.assert(property, { numRuns: 40 });
  });
});

describe("the paper's linker", () => {
  const variants = ([1, 2] as const).flatMap((skip) =>
    ([1, 2] as const).flatMap((score) => [true, false].map((span1) => ({ skip, score, span1 }))),
  );

  it.each(variants)('selects as the plain algorithm does with %o', async (variant) => {
    const spans = ({ source, target }: Sides<Tree>) => [source.start, source.end, target.start, target.end].join();
    const property = fc.asyncProperty(anyCase, async (pair) => {
      const input = inputOf([pair]);
      const lexicon = lexiconOf(input.corpus, pair.entries);
      const { treeLinks } = await linkTrees({ ...input, lexicon }, { method: 'paper', ...variant }, inlineExecutor);
      const nodes = mapSides(input.trees, (side) => unpackNodes(side, 0));
      const found = [...row(treeLinks.links, 0)].map((link) =>
        spans({ source: nodes.source[linkSource(link)], target: nodes.target[linkTarget(link)] }),
      );
      const expected = slowSelection(hypothesesOf(input, pair.entries, variant.score), variant);
      expect(new Set(found)).toEqual(new Set(expected.map(spans)));
    });
    await fc.assert(property, { numRuns: 40 });
  });

  it('links one-word phrases as well as their words', async () => {
    const input = inputOf([
      { source: ['S', ['NP', 'sie'], 'kocht'], target: ['S', ['NP', 'she'], 'cooks'], links: '0-0 1-1' },
    ]);
    expect(described(await linkTrees(input, { method: 'paper' }, inlineExecutor))).toEqual([
      'S 0-2 = S 0-2',
      'NP 0-1 = NP 0-1',
      'W 0-1 = W 0-1',
      'W 1-2 = W 1-2',
    ]);
  });

  it('leaves a tie between repeated words unlinked', async () => {
    const input = inputOf([{ source: ['S', 'ja', 'ja'], target: ['S', 'yes', 'yes'], links: '0-0 1-1' }]);
    expect(described(await linkTrees(input, { method: 'paper' }, inlineExecutor))).toEqual(['S 0-2 = S 0-2']);
  });
});

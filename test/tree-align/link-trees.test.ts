import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { inlineExecutor } from '../../src/core/executor.js';
import { row, rowsOf } from '../../src/core/rows.js';
import { mapSides, type Sides, swapSides } from '../../src/corpus/corpus.js';
import { invertLinks, linkSource, linkTarget, packLink } from '../../src/corpus/links.js';
import { type Tree, type Trees, unpackNodes } from '../../src/syntax/trees.js';
import { evaluateBrackets, evaluateTreeLinks } from '../../src/tree-align/evaluate.js';
import { type LinkingInput, type LinkingOptions, linkTrees } from '../../src/tree-align/link-trees.js';
import { MAX_LINKED_NODES } from '../../src/tree-align/pair-linker.js';
import { trainScorer } from '../../src/tree-align/scored/train-scorer.js';
import { linksConflict } from '../../src/tree-align/well-formed.js';
import { anyShape, described, inConflict, inputOf, type Shape, sideOf } from './support.js';

const link = (input: LinkingInput, options: LinkingOptions = {}) => linkTrees(input, options, inlineExecutor);

function nodesOf(trees: Sides<Trees>) {
  const nodes = mapSides(trees, (side) => unpackNodes(side, 0));
  return (packed: number) => ({ source: nodes.source[linkSource(packed)], target: nodes.target[linkTarget(packed)] });
}

const tokenCount = (shape: Shape): number =>
  typeof shape === 'string' ? 1 : shape.slice(1).reduce((sum, child) => sum + tokenCount(child), 0);
const word = fc.constantFrom('a', 'bb', 'ccc', 'dddd', ',', '.');
const anyPair = fc
  .tuple(anyShape(word), anyShape(word), fc.array(fc.tuple(fc.nat(), fc.nat())))
  .map(([source, target, points]) => {
    const links = new Set(points.map(([i, j]) => `${i % tokenCount(source)}-${j % tokenCount(target)}`));
    return { source, target, links: [...links].join(' ') };
  });

const BAKING = {
  source: ['S', ['NP', 'der', 'koch'], 'hat', ['NP', 'frisches', 'brot'], 'gebacken', '.'] as Shape,
  target: ['S', ['NP', 'the', 'cook'], ['VP', 'baked', ['NP', 'fresh', 'bread']], '.'] as Shape,
  links: '0-0 1-1 3-3 4-4 5-2 6-5',
};

describe('well-formedness', () => {
  it('calls two links in conflict exactly when the definition does', () => {
    fc.assert(
      fc.property(anyPair, fc.array(fc.nat(), { minLength: 4, maxLength: 4 }), (pair, picks) => {
        const { trees } = inputOf([pair]);
        const counts = mapSides(trees, (side) => unpackNodes(side, 0).length);
        const [one, other] = [0, 2].map((k) => packLink(picks[k] % counts.source, picks[k + 1] % counts.target));
        fc.pre(one !== other);
        const nodes = nodesOf(trees);
        expect(linksConflict(trees, 0, one, other)).toBe(inConflict(nodes(one), nodes(other)));
      }),
    );
  });

  it('holds for every method, with and without parsers, and induced trees tile their sentences', async () => {
    const tiles = ({ start, end, children }: Tree): boolean =>
      children.length === 0
        ? end === start + 1
        : children.every((child, k) => child.start === (children[k - 1]?.end ?? start) && tiles(child)) &&
          children.at(-1)?.end === end;
    const parsed = fc.record({ source: fc.boolean(), target: fc.boolean() });
    await fc.assert(
      fc.asyncProperty(anyPair, parsed, fc.constantFrom('best', 'paper'), async (pair, hasParser, method) => {
        const input = inputOf([pair]);
        const given = mapSides(input.trees, (side, name) => (hasParser[name] ? side : undefined));
        const { trees, treeLinks } = await link({ ...input, trees: given }, { method });
        const links = [...row(treeLinks.links, 0)].map(nodesOf(trees));
        expect(links.some((a) => links.some((b) => a !== b && inConflict(a, b)))).toBe(false);
        expect(treeLinks.confidence.every((confidence) => confidence >= 0 && confidence < 1)).toBe(true);
        for (const side of ['source', 'target'] as const) {
          const [root] = unpackNodes(trees[side], 0);
          expect([root.end, tiles(root)]).toEqual([tokenCount(pair[side]), true]);
        }
      }),
    );
  });
});

describe('the default linker', () => {
  it('links the phrases that translate each other, and no other', async () => {
    const phrases = described(await link(inputOf([BAKING]))).filter((text) => !text.startsWith('W'));
    expect(phrases).toEqual(['S 0-7 = S 0-6', 'NP 0-2 = NP 0-2', 'NP 3-5 = NP 3-5']);
  });

  it('is less sure of phrases that have fewer word links', async () => {
    const confidenceOfObject = async (links: string) => {
      const linked = await link(inputOf([{ ...BAKING, links }]));
      return linked.treeLinks.confidence[described(linked).indexOf('NP 3-5 = NP 3-5')];
    };
    expect(await confidenceOfObject('0-0 1-1 4-4 5-2 6-5')).toBeLessThan(await confidenceOfObject(BAKING.links));
  });

  it('links a compound to the phrase that translates it', async () => {
    const input = inputOf([
      { source: ['S', 'olivenöl', 'hilft'], target: ['S', ['NP', 'olive', 'oil'], 'helps'], links: '0-0 0-1 1-2' },
    ]);
    expect(described(await link(input))).toContain('W 0-1 = NP 0-2');
  });

  it.each(['best', 'paper'] as const)('with %s, keeps an empty row for an oversized pair', async (method) => {
    const huge: Shape = ['S', ...new Array(MAX_LINKED_NODES).fill('wort')];
    const { treeLinks } = await link(inputOf([{ source: huge, target: huge, links: '0-0' }, BAKING]), { method });
    expect([row(treeLinks.links, 0).length, row(treeLinks.links, 1).length > 0]).toEqual([0, true]);
  });

  it('learns from a person who never links one kind of phrase', async () => {
    const pair = {
      source: ['S', ['NP', 'der', 'koch'], ['VP', 'backt', 'gern']] as Shape,
      target: ['S', ['NP', 'the', 'cook'], ['VP', 'likes', 'baking']] as Shape,
      links: '0-0 1-1 2-3 3-2',
    };
    const pairs = [...new Array(40).keys()];
    const input = inputOf(pairs.map(() => pair));
    const posteriors = { links: input.wordLinks, probabilities: new Float32Array(4 * pairs.length).fill(0.9) };
    const gold = rowsOf(
      Uint32Array,
      pairs.map(() => [packLink(0, 0), packLink(1, 1)]),
    );
    const scorer = trainScorer({ ...input, posteriors, gold, pairs });
    expect(described(await link(input))).toContain('VP 2-4 = VP 2-4');
    const phrases = described(await link(input, { scorer })).filter((text) => !text.startsWith('W'));
    expect(phrases).toEqual(['S 0-4 = S 0-4', 'NP 0-2 = NP 0-2']);
  });
});

describe('bracket induction', () => {
  it("gives a side with no parser the other side's phrases and labels, whichever side it is", async () => {
    const input = inputOf([{ ...BAKING, links: `${BAKING.links} 2-2` }]);
    const oneSided = { ...input, trees: { source: undefined, target: input.trees.target } };
    const turned = {
      corpus: swapSides(input.corpus),
      trees: swapSides(oneSided.trees),
      wordLinks: invertLinks(input.wordLinks),
    };
    for (const links of [described(await link(oneSided)), described(await link(turned))]) {
      expect(links).toEqual(expect.arrayContaining(['NP 0-2 = NP 0-2', 'NP 3-5 = NP 3-5']));
    }
  });

  it('finds noun phrases with no parser, whether function words come first or last', async () => {
    const pairs = Array.from({ length: 150 }, (_, k) => ({
      source: ['S', 'the', `cook${k}`, `stirs${k}`, 'the', `soup${k}`, '.'] as Shape,
      target: ['S', `koch${k}`, 'ga', `ruehrt${k}`, `suppe${k}`, 'ga', '.'] as Shape,
      links: '0-1 1-0 2-2 3-4 4-3 5-5',
    }));
    const linked = await link({ ...inputOf(pairs), trees: { source: undefined, target: undefined } });
    expect(described(linked)).toEqual(expect.arrayContaining(['X 0-2 = X 0-2', 'X 3-5 = X 3-5']));
  });
});

describe('evaluation', () => {
  const linksOf = (...nodes: [number, number][]) => ({
    links: rowsOf(Uint32Array, [nodes.map(([source, target]) => packLink(source, target))]),
    confidence: new Float32Array(nodes.length).fill(0.9),
  });

  it('counts phrase links and word links apart, and passes over mixed ones and added roots', () => {
    const { trees } = inputOf([BAKING]);
    const proposed = linksOf([0, 0], [1, 1], [2, 2], [5, 4], [8, 6]);
    const gold = linksOf([1, 1], [2, 2], [3, 3], [5, 6]);
    const all = evaluateTreeLinks(trees, proposed, gold, { pairs: [0] });
    expect(all.phrases).toMatchObject({ proposed: 3, gold: 2, recall: 50, f1: 40 });
    expect(all.words).toMatchObject({ precision: 100, recall: 50 });
    const addedRoots = { source: new Set([0]), target: new Set<number>() };
    expect(evaluateTreeLinks(trees, proposed, gold, { pairs: [0], addedRoots }).phrases.f1).toBe(50);
  });

  it('scores brackets without punctuation, beside the branching baselines', () => {
    const gold = sideOf([['S', 'a', ['X', 'b', ['X', 'c', 'd']], '.']]).trees;
    const induced = sideOf([['S', ['X', 'a', 'b'], ['X', 'c', 'd', '.']]]).trees;
    expect(evaluateBrackets(induced, gold, (_, token) => token < 4)).toMatchObject({
      induced: { f1: 50 },
      leftBranching: { f1: 0 },
      rightBranching: { f1: 100 },
    });
  });
});

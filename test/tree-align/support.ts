import fc from 'fast-check';
import { row, rowsOf } from '../../src/core/rows.js';
import { encodeText, mapSides, type Sides } from '../../src/corpus/corpus.js';
import { linkSource, linkTarget, packLink } from '../../src/corpus/links.js';
import { phraseNode, type Tree, TreesBuilder, unpackNodes, wordNode } from '../../src/syntax/trees.js';
import type { LinkedTrees } from '../../src/treebank/treebank.js';

/** A word, or a label and its children. */
export type Shape = string | [label: string, ...children: Shape[]];

export function sideOf(shapes: Shape[]) {
  const trees = new TreesBuilder();
  const sentences = shapes.map((shape) => {
    const tokens: string[] = [];
    const build = (node: Shape): Tree =>
      typeof node === 'string' ? wordNode('W', tokens.push(node) - 1) : phraseNode(node[0], node.slice(1).map(build));
    trees.add(build(shape));
    return tokens;
  });
  return { text: encodeText(sentences), trees: trees.build() };
}

/** Tree pairs with Pharaoh word links. */
export function inputOf(pairs: (Sides<Shape> & { links?: string })[]) {
  const sides = mapSides(pairs[0], (_, side) => sideOf(pairs.map((pair) => pair[side])));
  const parse = (links = '') => [...links.matchAll(/(\d+)-(\d+)/g)].map(([, i, j]) => packLink(+i, +j));
  return {
    corpus: mapSides(sides, (side) => side.text),
    trees: mapSides(sides, (side) => side.trees),
    wordLinks: rowsOf(
      Uint32Array,
      pairs.map((pair) => parse(pair.links).sort((a, b) => a - b)),
    ),
  };
}

export function anyShape(
  word: fc.Arbitrary<string>,
  label = fc.constantFrom('A', 'B'),
  depth = 3,
): fc.Arbitrary<Shape> {
  if (depth === 0) return word;
  const children = fc.array(anyShape(word, label, depth - 1), { minLength: 1, maxLength: 3 });
  const phrase = fc.tuple(label, children).map(([name, below]): Shape => [name, ...below]);
  return fc.oneof({ arbitrary: word, weight: 1 }, { arbitrary: phrase, weight: depth });
}

/** A pair's links, each as "NP 0-2 = NP 1-3". */
export function described({ trees, treeLinks }: LinkedTrees, pair = 0) {
  const nodes = mapSides(trees, (side) => unpackNodes(side, pair));
  const name = ({ label, start, end }: Tree) => `${label} ${start}-${end}`;
  return [...row(treeLinks.links, pair)].map(
    (link) => `${name(nodes.source[linkSource(link)])} = ${name(nodes.target[linkTarget(link)])}`,
  );
}

export const dominates = (node: Tree, other: Tree): boolean =>
  node.children.some((child) => child === other || dominates(child, other));

/** The definition of well-formedness, as the paper words it. */
export const inConflict = (a: Sides<Tree>, b: Sides<Tree>) =>
  a.source === b.source ||
  a.target === b.target ||
  dominates(a.source, b.source) !== dominates(a.target, b.target) ||
  dominates(b.source, a.source) !== dominates(b.target, a.target);

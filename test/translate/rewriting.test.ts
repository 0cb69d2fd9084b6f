import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inlineExecutor } from '../../src/core/executor.js';
import { row, rowsOf } from '../../src/core/rows.js';
import { countWords, decodeText } from '../../src/corpus/corpus.js';
import { packLink } from '../../src/corpus/links.js';
import { phraseNode, preOrder, type Tree, TreesBuilder, wordNode } from '../../src/syntax/trees.js';
import { CompoundSplitter } from '../../src/translate/compounds.js';
import { preorder } from '../../src/translate/preorder.js';
import { trainPreorder } from '../../src/translate/preorder-training.js';
import { rewriteCorpus } from '../../src/translate/rewrite-corpus.js';
import { Moves } from '../../src/translate/rewriting.js';
import { textOf } from '../support/text.js';

const counted = textOf(...Array(3).fill('zitrone suppe topf schule brot hilfe koch'), ...Array(5).fill('kochtopf'));
const splitter = new CompoundSplitter({ vocabulary: counted.vocabulary, counts: countWords(counted) }, 'de-AT');

test.each([
  ['zitronensuppe', 'zitrone suppe'],
  ['zitronensuppentopf', 'zitrone suppe topf'],
  ['schulbrot', 'schule brot'],
  ['hilfskoch', 'hilfe koch'],
  ['zitronen-brot', 'zitronen brot'],
  ['koch-weser', 'koch-weser'],
  ['kochtopf', 'kochtopf'],
  ['kürbissuppe', 'kürbissuppe'],
  ['b5-suppe', 'b5-suppe'],
])('%s is split as "%s"', (word, parts) => {
  expect(splitter.split(word).join(' ')).toBe(parts);
});

const treesOf = (trees: Tree[]) => {
  const builder = new TreesBuilder();
  for (const tree of trees) builder.add(tree);
  return builder.build();
};
const nounPhrase = phraseNode('NP', ['DET', 'NOUN', 'ADJ'].map(wordNode));

test('an order that the links show is learnt, applied to new words, and carried over to the links', async () => {
  const text = textOf(...Array.from({ length: 40 }, (_, index) => `la cosa${index} buena${index}`));
  const trees = treesOf(Array(40).fill(nounPhrase));
  const links = rowsOf(Uint32Array, Array(40).fill([packLink(0, 0), packLink(1, 2), packLink(2, 1)]));
  const { whole, without } = await trainPreorder({ text, trees, links, seed: 1 }, inlineExecutor);
  expect(preorder(whole, nounPhrase, ['una', 'sopa', 'fría'])).toEqual([0, 2, 1]);
  const rewritten = await rewriteCorpus({ text, order: { trees, models: without }, links }, inlineExecutor);
  expect([...decodeText(rewritten.text)][7]).toEqual(['la', 'buena7', 'cosa7']);
  expect([...row(rewritten.links, 7)]).toEqual([0, 1, 2].map((at) => packLink(at, at)));
});

/** A tree over `[start, end)`, shaped by a stream of numbers. */
function randomTree(start: number, end: number, next: () => number): Tree {
  if (end - start === 1) return wordNode(['NOUN', 'VERB', 'AUX'][next() % 3], start);
  const cuts = [
    start,
    ...new Set([0, 1].map(() => start + 1 + (next() % (end - start - 1))).sort((a, b) => a - b)),
    end,
  ];
  return phraseNode(
    ['S', 'VP', 'NP', 'SBAR'][next() % 4],
    cuts.slice(1).map((cut, at) => randomTree(cuts[at], cut, next)),
  );
}

test('any weights give a permutation, and the moved tree still tiles the split words', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 30 }), fc.infiniteStream(fc.nat(999)), (length, numbers) => {
      const next = () => numbers.next().value as number;
      const tree = randomTree(0, length, next);
      const weights = Float32Array.from({ length: 64 }, () => next() / 500 - 1);
      const order = preorder({ weights }, tree, Array(length).fill('w'));
      expect(order.toSorted((a, b) => a - b)).toEqual([...Array(length).keys()]);
      const places = order.flatMap((place) => (next() % 4 === 0 ? [place, place] : [place]));
      const [moved] = new Moves(places).treesOf(tree);
      const leaves = [...preOrder(moved)].filter((node) => node.children.length === 0);
      expect(leaves.map(({ start, end }) => [start, end])).toEqual(places.map((_, at) => [at, at + 1]));
    }),
  );
});

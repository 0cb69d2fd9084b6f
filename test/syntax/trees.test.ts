import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatPenn } from '../../src/formats/trees/penn.js';
import { BRACKET_STYLES, bracketDependencies } from '../../src/syntax/brackets.js';
import { depthsOf, projectiveHeads } from '../../src/syntax/dependencies.js';
import { retokenizeDependencies } from '../../src/syntax/retokenize.js';
import { tagKind } from '../../src/syntax/tags.js';
import { concatTrees, selectTrees, TreesBuilder, unpackNodes } from '../../src/syntax/trees.js';
import { anyHeads, expectTreeOver, isProjectiveTree, parsedSentence } from './support.js';

function bracketed(sentence, style) {
  const words = sentence.split(' ').map((word) => {
    const [form, tag, head, relation] = word.split('/');
    return { form, tag, head: head - 1, relation };
  });
  const line = formatPenn({ tokens: words.map((word) => word.form), tree: bracketDependencies(words, style) });
  return line.replace(/\(\w+ ([^()]+)\)/g, '$1');
}

const SLICE =
  'She/PRON/3/nsubj will/AUX/3/aux slice/VERB/0/root bread/NOUN/3/obj with/ADP/8/case a/DET/8/det long/ADJ/8/amod knife/NOUN/3/obl ./PUNCT/3/punct';

test.each([
  ['flat', SLICE, '(S She will slice bread (PP with a long knife) .)'],
  ['layered', SLICE, '(S (NP She) (VP will (VP slice (NP bread) (PP with (NP a (NP long knife))))) .)'],
  ['layered', 'with/ADP/2/case salt/NOUN/0/root and/CCONJ/4/cc oil/NOUN/2/conj', '(PP with (NP salt and oil))'],
  [
    'layered',
    'with/ADP/2/case salt/NOUN/0/root and/CCONJ/5/cc with/ADP/5/case oil/NOUN/2/conj',
    '(PP (PP with (NP salt)) and (PP with (NP oil)))',
  ],
  ['layered', 'if/SCONJ/4/mark it/PRON/4/nsubj is/AUX/4/cop hot/ADJ/0/root', '(SBAR if (S (NP it) (VP is hot)))'],
  ['flat', 'Stir/VERB/0/root', '(VP Stir)'],
])('dependencies become %s brackets (%#)', (style, sentence, expected) => {
  expect(bracketed(sentence, style)).toBe(expected);
});

test('any heads become projective, and projective ones stay', () => {
  fc.assert(
    fc.property(anyHeads, (heads) => {
      expect(isProjectiveTree(projectiveHeads(heads))).toBe(true);
      if (isProjectiveTree(heads)) expect(projectiveHeads(heads)).toEqual(heads);
    }),
    { numRuns: 400 },
  );
});

test('any dependencies give a tree over all their words', () => {
  const relations = fc.infiniteStream(
    fc.constantFrom('punct', 'cc', 'conj', 'case', 'nsubj:pass', 'mark', 'x', undefined),
  );
  fc.assert(
    fc.property(anyHeads, relations, fc.constantFrom(...BRACKET_STYLES), (heads, stream, style) => {
      const words = heads.map((head) => ({ form: 'w', head, relation: stream.next().value }));
      expectTreeOver(bracketDependencies(words, style), heads.length);
    }),
  );
});

test('dependencies stay free of cycles however the text is tokenised again', () => {
  fc.assert(
    fc.property(anyHeads, fc.integer({ min: 1, max: 7 }), (heads, size) => {
      const words = heads.map((head) => ({ form: 'abc', head }));
      const tokens = 'abc'.repeat(heads.length).match(new RegExp(`.{1,${size}}`, 'g'));
      const moved = retokenizeDependencies({ words, surface: [] }, tokens);
      expect(moved.map((word) => word.form)).toEqual(tokens);
      expect(depthsOf(moved.map((word) => word.head))).toBeDefined();
    }),
  );
});

test('packed trees can be joined and selected', () => {
  const trees = fc.sample(parsedSentence, 9).map(({ tree }) => tree);
  const pack = (part) => {
    const builder = new TreesBuilder();
    for (const tree of part) builder.add(tree);
    return builder.build();
  };
  const chosen = selectTrees(
    concatTrees([pack(trees.slice(0, 2)), pack([undefined]), pack(trees.slice(2))]),
    [9, 2, 0],
  );
  expect([0, 1, 2].map((at) => unpackNodes(chosen, at)[0])).toEqual([trees[8], undefined, trees[0]]);
});

test.each([
  ['function', 'ADP AUX DT PRP$ APPRART VAFIN KOUS d sps00 DA prep'],
  ['content', 'NOUN PROPN NNS VBZ VVFIN FM FW n ncfs000 NC X $'],
  ['punctuation', 'PUNCT , `` -LRB- ( $. $( f F$'],
])('tags of %s words are told apart in the common tag sets', (kind, tags) => {
  expect(tags.split(' ').filter((tag) => tagKind(tag) !== kind)).toEqual([]);
});

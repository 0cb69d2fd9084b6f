import fc from 'fast-check';
import { expect } from 'vitest';
import { phraseNode, preOrder, wordNode } from '../../src/syntax/trees.js';
import { awkwardToken } from '../support/text.js';

/** CoNLL-U from words written `form/tag/head/relation`; a range is written `2-3=form`. */
export function conllu(...sentences: string[]) {
  const format = (sentence) => {
    let id = 0;
    const lines = sentence.split(' ').map((word) => {
      if (/^\d+-\d+=/.test(word)) return [...word.split('='), ...'________'];
      const [form, tag, head, relation] = word.split('/');
      return [++id, form, '_', tag, '_', '_', head, relation, '_', '_'];
    });
    return `${lines.map((fields) => fields.join('\t')).join('\n')}\n\n`;
  };
  return sentences.map(format).join('');
}

/** Checks the invariants of `Tree`. */
export function expectTreeOver(tree, length: number) {
  const nodes = preOrder(tree);
  const words = nodes.filter((node) => node.children.length === 0);
  expect(words.map(({ start, end }) => `${start}-${end}`)).toEqual(
    Array.from({ length }, (_, at) => `${at}-${at + 1}`),
  );
  const phrases = nodes.filter((node) => node.children.length > 0);
  expect(phrases.every((node) => node.start === node.children[0].start && node.end === node.children.at(-1)?.end)).toBe(
    true,
  );
}

const { shape } = fc.letrec((tie) => ({
  shape: fc.oneof(
    { maxDepth: 4 },
    fc.record({ token: awkwardToken, label: fc.constantFrom('N', '$(', '-LRB-', '"', 'A&B', 'V-FIN') }),
    fc.record({
      label: fc.constantFrom('S', 'NP', 'grup.nom', '<x>'),
      parts: fc.array(tie('shape'), { minLength: 1, maxLength: 3 }),
    }),
  ),
}));

export const parsedSentence = shape.map((top) => {
  const tokens: string[] = [];
  const build = ({ label, token, parts }) =>
    parts ? phraseNode(label, parts.map(build)) : wordNode(label, tokens.push(token) - 1);
  return { tokens, tree: build(top) };
});

/** Heads without cycles, whose arcs may cross, and of which several may be roots. */
export const anyHeads = fc.array(fc.tuple(fc.nat(), fc.nat()), { minLength: 1, maxLength: 14 }).map((draws) => {
  const order = [...draws.keys()].sort((a, b) => draws[a][0] - draws[b][0]);
  return draws.map(([, draw], word) => order[(draw % (order.indexOf(word) + 1)) - 1] ?? -1);
});

/** Whether there is one root, and each word between a dependent and its head descends from that head. */
export function isProjectiveTree(heads: number[]) {
  const descends = (word, head, steps = heads.length) =>
    word === head || (word >= 0 && steps > 0 && descends(heads[word], head, steps - 1));
  const between = (a, b) => [...heads.keys()].filter((word) => (word - a) * (word - b) < 0);
  return (
    heads.filter((head) => head < 0).length === 1 &&
    heads.every((head, word) => descends(word, -1) && between(word, head).every((other) => descends(other, head)))
  );
}

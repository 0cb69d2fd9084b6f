import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/core/errors.js';
import { collect } from '../../src/core/executor.js';
import { readConllu } from '../../src/formats/trees/conllu.js';
import { formatConllu } from '../../src/formats/trees/conllu-writer.js';
import { escapePenn, formatPenn, readPenn, unescapePenn } from '../../src/formats/trees/penn.js';
import { readTiger } from '../../src/formats/trees/tiger.js';
import { tigerNodeId, tigerPieces } from '../../src/formats/trees/tiger-writer.js';
import { importTrees, readTreeFile } from '../../src/formats/trees/tree-files.js';
import { parentNumbers, preOrder, unpackNodes } from '../../src/syntax/trees.js';
import { scratch } from '../support/files.js';
import { awkwardToken, textOf } from '../support/text.js';
import { anyHeads, conllu, expectTreeOver, parsedSentence } from './support.js';

const file = (text) => scratch({ trees: text })('trees');
const bracketsOf = async (text, options?) => (await collect(readTreeFile(file(text), options))).map(formatPenn);

const PENN = `*x* a banner *x*
( (S (NP-SBJ-1 (PRP We))
     (VP (VBD tried)
         (S (NP-SBJ (-NONE- *-1))
            (VP=2 (TO to) (VP (VB bake) (NP (CD 1\\/2) (-LRB- -LRB-))))))) )

(NP (NN soup))(NP (NN salt))
`;

const CONLLU = `# text = Salgo del horno
${conllu('Salgo/VERB/0/root 2-3=del de/ADP/4/case el/DET/4/det horno/NOUN/1/obl')}`;

const tiger = (words, phrases) => `<?xml version="1.0"?>
<corpus><body><s id="a"><graph><terminals>
${words
  .split(' ')
  .map((word, at) => `<t id="${at}" word="${word}" pos="T"/>`)
  .join('\n')}
</terminals><nonterminals>
${Object.entries(phrases)
  .map(
    ([id, children]) =>
      `<nt id="${id}" cat="${id}">${children
        .split(' ')
        .map((child) => `<edge idref="${child.replace('*', '')}" label="${child.endsWith('*') ? 'HD' : '--'}"/>`)
        .join('')}</nt>`,
  )
  .join('\n')}
</nonterminals></graph></s></body></corpus>`;

const TIGER = tiger('Das Brot hat sie , hungrig , gegessen .', { S: 'VP 2* NP', VP: 'OBJ 7*', OBJ: '0 1', NP: '3 5' });

describe('Penn brackets', () => {
  test('are read over several lines, without traces and function tags', async () => {
    expect(await bracketsOf(PENN)).toEqual([
      '(S (NP (PRP We)) (VP (VBD tried) (S (VP (TO to) (VP (VB bake) (NP (CD 1/2) (-LRB- -LRB-)))))))',
      '(NP (NN soup))',
      '(NP (NN salt))',
    ]);
  });

  test('escape any text so that it comes back', () => {
    const text = fc.array(fc.constantFrom(...'()\\/*-a', 'LRB', '-RSB', '-LRB-')).map((parts) => parts.join(''));
    fc.assert(
      fc.property(text, (token) => unescapePenn(escapePenn(token)) === token && !/[()]/.test(escapePenn(token))),
      { numRuns: 2000 },
    );
  });

  test('round-trip', async () => {
    const sentences = fc.sample(parsedSentence, 100);
    expect(await collect(readPenn(file(sentences.map(formatPenn).join('\n'))))).toMatchObject(sentences);
  });
});

describe('CoNLL-U', () => {
  test('keeps a contraction whole', async () => {
    expect(await bracketsOf(CONLLU)).toEqual(['(VP (VERB Salgo) (PP (ADP del) (NP (NOUN horno))))']);
  });

  test('gives no leaf to an empty node, and one to a form with spaces', async () => {
    const text = conllu('10~000/NUM/2/nummod eggs/NOUN/0/root')
      .replace('~', ' ')
      .replace('\n', '\n1.1\tx\t_\t_\t_\t_\t_\t_\t_\t_\n');
    expect(await bracketsOf(text)).toEqual(['(NP (NUM 10␣000) (NOUN eggs))']);
  });

  test('round-trips', async () => {
    const form = awkwardToken;
    const sentence = anyHeads.chain((heads) =>
      fc.tuple(
        ...heads.map((head) =>
          fc.record({ form, head: fc.constantFrom(head, -2), tag: fc.constantFrom('X', undefined) }),
        ),
      ),
    );
    const sentences = fc.sample(sentence, 100);
    const read = await collect(
      readConllu(file(sentences.map((words) => formatConllu(words, { text: 'a\nb' })).join(''))),
    );
    expect(read.map(({ words }) => words)).toEqual(sentences);
  });
});

describe('TIGER-XML', () => {
  test('keeps the head part of a crossing branch with its id, and takes in loose punctuation', async () => {
    const [sentence] = await collect(readTiger(file(TIGER)));
    expect(formatPenn(sentence)).toBe(
      '(S (OBJ (T Das) (T Brot)) (T hat) (NP (T sie) (T ,) (T hungrig)) (T ,) (VP (T gegessen)) (T .))',
    );
    expect(sentence.nodeIds.join(' ')).toBe('S OBJ 0 1 2 NP 3 4 5 6 VP 7 8');
  });

  test('gives a tree over every word, however the branches cross', async () => {
    for (const heads of fc.sample(anyHeads, 40)) {
      const dependents = (head) => [...heads.keys()].filter((word) => heads[word] === head).map((word) => `p${word}`);
      const phrases = Object.fromEntries(heads.map((_, word) => [`p${word}`, [word, ...dependents(word)].join(' ')]));
      const [{ tree }] = await collect(
        readTiger(file(tiger(heads.map((_, at) => (at % 3 ? 'w' : ',')).join(' '), phrases))),
      );
      expectTreeOver(tree, heads.length);
    }
  });

  test('round-trips, with ids that follow node numbers', async () => {
    const sentences = fc.sample(parsedSentence, 60);
    const written = sentences.map((sentence) => {
      const nodes = preOrder(sentence.tree);
      const parents = parentNumbers(nodes);
      const blank = { edge: '', lemma: '', features: {}, furtherEdges: [] };
      return { ...sentence, records: nodes.map((node) => ({ ...blank, parent: parents.get(node) })) };
    });
    const read = await collect(readTiger(file([...tigerPieces(() => written, 'a&b')].join(''))));
    expect(read).toMatchObject(sentences);
    expect(read.map(({ nodeIds }) => nodeIds)).toEqual(
      sentences.map(({ tree }, at) => preOrder(tree).map((_, node) => tigerNodeId(at, node))),
    );
  });
});

describe('importing trees', () => {
  const imported = async (trees, ...lines) => {
    const result = await importTrees(file(trees), textOf(...lines));
    return lines.map((line, at) => formatPenn({ tokens: line.split(' '), tree: unpackNodes(result, at)[0] }));
  };

  test('fits contractions whole or split, and skips empty sentences', async () => {
    expect(await imported(CONLLU + CONLLU, 'salgo del horno', '', 'Salgo de el horno')).toEqual([
      '(VP (VERB salgo) (PP (ADP del) (NP (NOUN horno))))',
      '',
      '(VP (VERB Salgo) (PP (ADP de) (NP (DET el) (NOUN horno))))',
    ]);
  });

  test("splits and joins leaves to match the corpus's tokens", async () => {
    expect(await imported("(S (N New_York) (VP (V is) (R n't)) (P ``))", 'New York isn\'t "')).toEqual([
      '(S (N New) (N York) (VP (V isn\'t)) (P "))',
    ]);
  });

  test.each([
    [
      '(N a)\n\n(S (N b) (N c))',
      ['a', 'b d'],
      /line 3: .* sentence 2 .* token 2 the tree has "c", but the sentence has "d"/,
    ],
    ['(N a)', ['a', 'b'], /the trees end before sentence 2/],
    ['(N a)\n(N b)', ['a'], /line 2: this tree is one too many/],
    [conllu('a/X/_/_'), ['a'], /line 1: .* not fully parsed/],
  ])('refuses trees that do not fit: %j', async (trees, lines, message) => {
    await expect(imported(trees, ...lines)).rejects.toThrow(message);
  });
});

describe('any tree file', () => {
  test.each([PENN, CONLLU, TIGER])(
    'reads the same with CRLF and a byte-order mark, and in UTF-16 (%#)',
    async (text) => {
      const saved = `\uFEFF${text.replaceAll('\n', '\r\n')}`;
      expect(await bracketsOf(saved)).toEqual(await bracketsOf(text));
      expect(await bracketsOf(Buffer.from(saved, 'utf16le'))).toEqual(await bracketsOf(text));
    },
  );

  test.each([
    ['an unclosed tree', '(N a)\n(S (N b)\n(N c)', /line 2: this tree is never closed/],
    ['a stray bracket', '(N a)\n(N b))', /line 2: "\)" stands outside/],
    ['a tree too deep', '(X '.repeat(1001), /limit of 1000 levels/],
    ['a tree too long', `(X ${'(N a)'.repeat(10_001)})`, /limit of 10000 tokens/],
    ['spaces for tabs', '1 a _ X _ _ 0 root _ _', /line 1: .* tabs/],
    [
      'sentences run together',
      conllu('a/X/0/root').trim() + conllu('b/X/0/root').replace(/^/, '\n'),
      /line 2: the id should be 2/,
    ],
    ['lines of which only some end in CR', `${CONLLU.replaceAll('\n', '\r')}\n`, /CR alone/],
    ['a head past the end', conllu('a/X/2/dep'), /points past/],
    ['a cycle of heads', conllu('a/X/2/dep b/X/1/dep'), /cycle/],
    ['a cycle of edges', tiger('a', { A: 'B 0', B: 'A' }), /cycle/],
    ['an edge to nothing', tiger('a', { A: '7' }), /line 5: this edge leads to "7"/],
    ['plain text', 'Just some words.', /no tree was found/],
  ])('refuses %s', async (_, text, message) => {
    await expect(bracketsOf(text)).rejects.toThrow(message);
  });

  test('may end every line in CR alone', async () => {
    expect(await bracketsOf(CONLLU.replaceAll('\n', '\r'))).toEqual(await bracketsOf(CONLLU));
  });

  test('is called missing when it is', async () => {
    await expect(collect(readTreeFile(scratch()('absent.mrg')))).rejects.toThrow(/no such file/);
  });

  test('gives whole trees or an InputError when damaged', async () => {
    const edit = fc.tuple(fc.nat(), fc.nat(3), fc.constantFrom('', ...'()\t\n <>"_-.0123'));
    const damage = (text, [at, length, inserted]) =>
      text.slice(0, at % text.length) + inserted + text.slice((at % text.length) + length);
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(PENN, CONLLU, TIGER), fc.array(edit, { maxLength: 3 }), async (text, edits) => {
        const read = await collect(readTreeFile(file(edits.reduce(damage, text)))).catch((error) => {
          expect(error).toBeInstanceOf(InputError);
          return [];
        });
        for (const { tokens, tree } of read) expectTreeOver(tree, tokens.length);
      }),
      { numRuns: 150 },
    );
  });
});

import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { collect } from '../../src/core/executor.js';
import { rowsOf } from '../../src/core/rows.js';
import { decodeText, pairTokens } from '../../src/corpus/corpus.js';
import { readConllu } from '../../src/formats/trees/conllu.js';
import { formatTokens } from '../../src/formats/trees/conllu-writer.js';
import { importTrees } from '../../src/formats/trees/tree-files.js';
import { exportFolder } from '../../src/jobs/export.js';
import { withRuntime } from '../../src/runtime/runtime.js';
import { loadTreebank } from '../../src/store/treebank-folder.js';
import { conlluLinesOf, dependenciesOf } from '../../src/syntax/annotated-trees.js';
import { cutAsWords } from '../../src/syntax/retokenize.js';
import { concatTrees, selectTrees } from '../../src/syntax/trees.js';
import { tokenize } from '../../src/text/tokenizer.js';
import { searchTreebank } from '../../src/treebank/search/treebank-search.js';
import { twinbank } from '../support/cli.js';
import { scratch } from '../support/files.js';
import { textOf } from '../support/text.js';
import { anyHeads, conllu } from '../syntax/support.js';
import { annotatedFolder, build, ENGLISH, GERMAN, textOfConllu } from './annotated.js';

async function exported(input, out, format) {
  await withRuntime({ threads: 1 }, (runtime) => exportFolder({ input, out, format }, runtime));
  return (name) => readFileSync(`${out}/${name}`, 'utf8');
}

describe('gold CoNLL-U', () => {
  test('gives a treebank its words, and comes out unchanged, with links by sentence and word id', async () => {
    const { path, treebank } = await annotatedFolder();
    expect([...decodeText(treebank.corpus.source)].map((tokens) => tokens.join(' '))).toEqual([
      'Mir gefällt die Suppe .',
      'Sie geht zum Markt , er heim .',
      '10␣000 E - Mails werden gelesen',
    ]);
    const read = await exported(path('bank'), path('out'), 'conllu');
    expect([read('de.conllu'), read('en.conllu')]).toEqual([GERMAN, ENGLISH]);
    expect(read('links.tsv').split('\n')).toEqual(
      expect.arrayContaining([
        '2\tword\tde-2\t3-4\ten-2\t3\t\t\t',
        '2\tword\tde-2\t5\ten-2\t4\t\t\t',
        '2\ttree\tde-2\t3-5\ten-2\t3-4\tPP\tPP\t0.500',
      ]),
    );
  });

  test('comes unchanged out of a model, whose tokens stay its own', async () => {
    const { path } = await annotatedFolder();
    const flags = '--from de --to en --source-trees de.conllu --target-trees en.conllu --recipe paper --threads 1';
    expect(twinbank(`train text --out model ${flags}`.split(' '), { cwd: path('.') }).status).toBe(0);
    const read = await exported(path('model'), path('out'), 'conllu');
    expect([read('de.conllu'), read('en.conllu')]).toEqual([GERMAN, ENGLISH]);
    expect((await exported(path('model'), path('json'), 'json'))('treebank.jsonl')).toContain('"10","000","E-Mails"');
  });

  test('keeps Chinese words whole, with or without a space beside them, and says which side has brackets only', async () => {
    const trees = conllu('奧巴馬/PROPN/2/nsubj 用/VERB/0/root Linux/PROPN/2/obj');
    const path = scratch({ 'a.zh': '奧巴馬用 Linux\n', 'a.sw': 'Obama anatumia Linux.\n', trees });
    const request = { inputs: [path('a')], from: 'zh', to: 'sw', sourceTrees: path('trees'), out: path('bank') };
    expect(pairTokens((await build(request)).corpus, 0).source).toEqual(['奧巴馬', '用', 'Linux']);
    const { stderr } = twinbank(['export', path('bank'), '--format', 'conllu', '--out', path('out')]);
    expect(stderr).toMatch(/^warning: the sw trees have brackets only/);
    expect(readFileSync(path('out/zh.conllu'), 'utf8')).toBe(`# sent_id = 1\n${trees}`);
    expect(readFileSync(path('out/sw.conllu'), 'utf8')).toMatch(
      /^# sent_id = 1\n# text = Obama anatumia Linux\.\n1\tObama\t/,
    );
  });

  test('fits tokens that hold a space beside Chinese', async () => {
    const path = scratch({ trees: conllu('我/PRON/2/nsubj 用/VERB/0/root Linux/PROPN/2/obj') });
    const trees = await importTrees(path('trees'), textOf('我 用 ␣ Linux'));
    expect(dependenciesOf(trees, 0, ['我', '用', '␣', 'Linux'])?.map(({ head }) => head)).toEqual([1, -1, 1, 1]);
  });

  test('stays with its sentence when trees are selected and joined with bare ones', async () => {
    const { path, treebank } = await annotatedFolder();
    const { source, target } = treebank.trees;
    const bare = { labels: source.labels, nodes: selectTrees(source, [0]).nodes };
    const joined = concatTrees([selectTrees(target, [2]), bare, selectTrees(source, [1])]);
    const [english, german] = await Promise.all(
      ['en', 'de'].map((name) => collect(readConllu(path(`${name}.conllu`)))),
    );
    expect([0, 1, 2].map((at) => conlluLinesOf(joined, at)?.columns)).toEqual([
      english[2].columns,
      undefined,
      german[1].columns,
    ]);
    const tokens = pairTokens(treebank.corpus, 1).source;
    expect(dependenciesOf(joined, 2, tokens)).toEqual(dependenciesOf(source, 1, tokens));
  });
});

test.each([
  ["it 's `` hot ''", "It's “ hot ”", "it 's “ hot ”"],
  ['New_York e - mail', 'New York e-mail', 'New␣York e - mail'],
  ["sagte ''", "sagte ' '", "sagte ''"],
  ['a b', 'a c', undefined],
])('the words %s cut the tokens %s', (words, tokens, cut) => {
  expect(cutAsWords(words.split(' '), tokens.split(' '))?.join(' ')).toBe(cut);
});

describe("a parser's dependencies", () => {
  test('are kept, and exported as `parse` prints them', async () => {
    const path = scratch({ 'a.de': 'Die Suppe kocht.\n', 'a.en': "The soup isn't boiling.\n" });
    await build({ inputs: [path('a')], from: 'de', to: 'en', out: path('bank') });
    const english = (await exported(path('bank'), path('out'), 'conllu'))('en.conllu');
    expect(english).toMatch(/^2\tsoup\t_\tNOUN\t_\t_\t5\tnsubj\t/m);
    const parsed = twinbank(['parse', '--lang', 'en', '--format', 'conllu', '--threads', '1'], {
      input: 'The soup isn\'t boiling.\n\n<a  href="x">我用 Linux\n',
    }).stdout;
    const [first, third, rest] = parsed.split(/(?<=\n\n)/);
    expect([first, rest]).toEqual([english, undefined]);
    expect(third).toMatch(/^# sent_id = 3\n# text = <a href="x">我用 Linux\n1\t<a href="x">\t/);
    expect(third).not.toContain('␣');
  });

  test('are written as one tree over words that spell the text, wherever the spaces hang', async () => {
    const pieces = fc.array(fc.constantFrom('我', 'a', ' ', '  ', '\t', '<b x="y z">', ','), {
      minLength: 1,
      maxLength: 8,
    });
    const cases = fc.sample(fc.tuple(pieces, anyHeads), 200).map(([parts, [draw]], at) => {
      const line = `${parts.join('')}.`;
      const places = tokenize(line, 'zh');
      const root = (at + draw + 1) % places.length;
      const words = places.map(({ text }, word) => ({
        form: text,
        head: word === root ? -1 : word + Math.sign(root - word),
      }));
      return { line, text: formatTokens('1', words, line, places) };
    });
    const file = cases.map(({ text }) => text).join('');
    const sentences = await collect(readConllu(scratch({ file })('file')));
    const lines = cases.map(({ line }) => line.replace(/\s+/g, ' ').trim());
    const spelt = sentences.map(({ surface }) =>
      surface
        .map(({ form, spaceAfter }) => form + (spaceAfter ? ' ' : ''))
        .join('')
        .trim(),
    );
    expect([spelt, textOfConllu(file).trimEnd().split('\n')]).toEqual([lines, lines]);
    expect(sentences.filter(({ words }) => words.filter(({ head }) => head < 0).length !== 1)).toEqual([]);
  });
});

describe('TIGER-XML', () => {
  const TIGER = `<corpus><body><s id="a"><graph root="s"><terminals>
<t id="1" word="Brot" pos="NN" lemma="Brot" morph="Acc.Sg.Neut"/>
<t id="2" word="hat" pos="VAFIN" lemma="haben" morph="--"/>
<t id="3" word="sie" pos="PPER" lemma="sie" morph="a&amp;&quot;b"><secedge label="SB" idref="vp"/></t>
<t id="4" word="gegessen" pos="VVPP" lemma="essen" morph="--"/>
<t id="5" word="." pos="$." lemma="--" morph="--"/>
</terminals><nonterminals>
<nt id="vp" cat="VP" voice="active"><edge label="OA" idref="1"/><edge label="HD" idref="4"/></nt>
<nt id="s" cat="S"><edge label="OC" idref="vp"/><edge label="HD" idref="2"/><edge label="SB" idref="3"/></nt>
</nonterminals></graph></s></body></corpus>`;

  test('keeps its features, edge labels, secondary edges and crossing branches, and they can be searched', async () => {
    const path = scratch({ 'a.de': 'Brot hat sie gegessen.\n', 'a.sw': 'Amekula mkate.\n', TIGER });
    await build({ inputs: [path('a')], from: 'de', to: 'sw', sourceTrees: path('TIGER'), out: path('bank') });
    const xml = (await exported(path('bank'), path('out'), 'treealigner'))('links.de.xml');
    expect(xml.match(/<n?t .*/g)).toEqual([
      '<t id="s1_2" word="Brot" pos="NN" lemma="Brot" morph="Acc.Sg.Neut"/>',
      '<t id="s1_3" word="hat" pos="VAFIN" lemma="haben" morph="--"/>',
      '<t id="s1_4" word="sie" pos="PPER" lemma="sie" morph="a&amp;&quot;b"><secedge label="SB" idref="s1_5"/></t>',
      '<t id="s1_6" word="gegessen" pos="VVPP" lemma="essen" morph="--"/>',
      '<t id="s1_7" word="." pos="$." lemma="--" morph="--"/>',
      '<nt id="s1_1" cat="S"><edge label="HD" idref="s1_3"/><edge label="SB" idref="s1_4"/><edge label="OC" idref="s1_5"/></nt>',
      '<nt id="s1_5" cat="VP" voice="active"><edge label="OA" idref="s1_2"/><edge label="HD" idref="s1_6"/></nt>',
    ]);
    expect(xml).toContain('<feature name="voice" domain="NT"/>');
    const treebank = await loadTreebank(path('bank'));
    const unlinked = { ...treebank, treeLinks: { links: rowsOf(Uint32Array, [[]]), confidence: new Float32Array() } };
    const nodes = (field, source) =>
      searchTreebank(unlinked, { unlinked: 'source', [field]: { source } }).hits[0].nodes;
    expect([
      nodes('relations', 'OA|SB'),
      nodes('lemmas', 'essen'),
      nodes('features', 'Acc'),
      nodes('children', 'relation:SB'),
    ]).toEqual([[1, 3], [4, 5], [1], [0]]);
  });

  test('made from dependencies has their lemmas, features and relations', async () => {
    const { path } = await annotatedFolder();
    const xml = (await exported(path('bank'), path('out'), 'treealigner'))('links.de.xml');
    expect(xml).toContain('word="zum" pos="ADP" lemma="zu+der" xpos="APPR+ART" morph="Case=Dat"/>');
    expect(xml).toMatch(/<nt id="s1_1" cat="S"><edge label="HD" idref="s1_2"\/><edge label="nsubj" /);
  });
});

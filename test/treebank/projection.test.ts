import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadParser } from '../../src/store/parser-model.js';
import { depthsOf, ROOT_HEAD, UNKNOWN_HEAD } from '../../src/syntax/dependencies.js';
import { Parser } from '../../src/syntax/parser/parser.js';
import { copyTree } from '../../src/treebank/projection/copy-tree.js';
import { TagVotes } from '../../src/treebank/projection/tag-votes.js';
import { twinbank } from '../support/cli.js';
import { KITCHEN, scratch } from '../support/files.js';
import { anyHeads, conllu } from '../syntax/support.js';

/** Words are written `form/tag/head/relation`, with heads from 1, and links `source-target` or `source-target:probability`. */
function linked(source: string, target: string, links: string) {
  return {
    source: source.split(' ').map((word) => {
      const [form, tag, head, relation] = word.split('/');
      return { form, tag, head: Number(head) - 1, relation };
    }),
    target: target.split(' '),
    links: links.split(' ').map((link) => {
      const [from, to, probability = 1] = link.split(/[-:]/).map(Number);
      return { source: from, target: to, probability };
    }),
  };
}

const show = (words) =>
  words
    .map(({ form, tag, head, relation }) => [form, tag, head === UNKNOWN_HEAD ? undefined : head + 1, relation])
    .map((fields) => fields.map((field) => field ?? '_').join('/'))
    .join(' ');

/** The sentences of CoNLL-U, in the form that `conllu` takes. */
const sentencesOf = (text: string) =>
  text
    .split('\n\n')
    .slice(0, -1)
    .map((block) => block.split('\n').filter((line) => !line.startsWith('#')))
    .map((lines) => lines.map((line) => [1, 3, 6, 7].map((column) => line.split('\t')[column]).join('/')).join(' '));

describe('copying a tree', () => {
  const SOUP = 'cooks/NOUN/2/nsubj boil/VERB/0/root pea/NOUN/4/compound soup/NOUN/2/obj';

  test.each([
    [
      'a compound takes the place of its highest partner',
      linked(SOUP, 'Erbsensuppe kochen Köche', '0-2 1-1 2-0 3-0:0.6'),
      'Erbsensuppe/NOUN/2/obj kochen/VERB/0/root Köche/NOUN/2/nsubj',
    ],
    [
      'the likelier of two counterparts gets the arcs',
      linked(SOUP, 'Köche kochen auf Suppe', '0-0 1-1:0.9 1-2:0.5 3-3'),
      'Köche/NOUN/2/nsubj kochen/VERB/0/root auf/VERB/_/_ Suppe/NOUN/2/obj',
    ],
    [
      'nothing is made up for a word whose head has no link',
      linked(SOUP, 'Köche kochen Suppe', '0-0 3-2'),
      'Köche/NOUN/_/_ kochen/_/_/_ Suppe/NOUN/_/_',
    ],
    [
      'a mark takes nothing from a word',
      linked(SOUP, 'Köche kochen !', '0-0 1-1 3-2'),
      'Köche/NOUN/2/nsubj kochen/VERB/0/root !/_/_/_',
    ],
  ])('%s', (_, sentence, expected) => {
    expect(show(copyTree(sentence, new TagVotes([sentence])))).toBe(expected);
  });

  test("a link that goes against a word's usual tag is ignored, unless a person made it", () => {
    const odd = linked(SOUP, 'Suppe', '1-0');
    const votes = new TagVotes([odd, ...new Array(5).fill(linked(SOUP, 'Suppe', '3-0'))]);
    expect(show(copyTree(odd, votes))).toBe('Suppe/NOUN/_/_');
    expect(show(copyTree({ ...odd, checked: true }, votes))).toBe('Suppe/VERB/0/root');
  });

  test('any links give heads with no cycle, and no more roots than the source has', () => {
    const anyLinks = fc.array(fc.tuple(fc.nat(), fc.nat(7), fc.integer({ min: 4, max: 10 })), { maxLength: 25 });
    fc.assert(
      fc.property(anyHeads, anyLinks, (heads, draws) => {
        const sentence = {
          source: heads.map((head, at) => ({ form: 'word', tag: 'AB'[at % 2], head })),
          target: [...'abcabcde'],
          links: draws.map(([source, target, tenths]) => ({
            source: source % heads.length,
            target,
            probability: tenths / 10,
          })),
        };
        const copied = copyTree(sentence, new TagVotes([sentence])).map((word) => word.head);
        const roots = (list) => list.filter((head) => head === ROOT_HEAD).length;
        expect(depthsOf(copied)).toBeDefined();
        expect(roots(copied)).toBeLessThanOrEqual(roots(heads));
      }),
    );
  });
});

test('strong hints decide a parse, in each sentence of a line', async () => {
  const tokens = 'The soup boils . The cook waits .'.split(' ');
  const heads = [-1, 0, 1, 2, 0, 4, 5, 6];
  const [words] = new Parser(await loadParser('en')).dependencies(
    [tokens],
    [heads.map((head) => ({ head, bonus: 1000 }))],
  );
  expect(words.map((word) => word.head)).toEqual(heads);
});

describe('twinbank project', () => {
  function inFolder(files) {
    const path = scratch(files);
    const run = (command: string) => twinbank(command.split(' '), { cwd: path() });
    return { path, run };
  }

  const SMALL = {
    'c.nl': 'Koks koken soep.\nNiemand.\n\nGasten eten.\n',
    'c.tr': 'Aşçılar çorba pişirir.\n\nEvet.\nKonuklar da yer.\n',
    trees: conllu(
      'Koks/NOUN/2/nsubj koken/VERB/0/root soep/NOUN/2/obj ./PUNCT/2/punct',
      'Niemand/PRON/0/root ./PUNCT/1/punct',
      'Gasten/NOUN/2/nsubj eten/VERB/0/root ./PUNCT/2/punct',
    ),
    links: '0-0 1-2 2-1 3-3\n\n\n0-0 1-2 2-3\n',
  };
  const GIVEN = 'c --from nl --to tr --source-trees trees --word-links links';
  const [COOKS, GUESTS] = [
    'Aşçılar/NOUN/3/nsubj çorba/NOUN/3/obj pişirir/VERB/0/root ./PUNCT/3/punct',
    'Konuklar/NOUN/3/nsubj da/_/_/_ yer/VERB/0/root ./PUNCT/3/punct',
  ];

  test("gives each target sentence a tree, under its pair's number, that parser train reads", () => {
    const { path, run } = inFolder(SMALL);
    expect(run(`project ${GIVEN} --out tr.conllu`).stderr).toContain('too small to learn the other heads');
    const text = readFileSync(path('tr.conllu'), 'utf8');
    expect(sentencesOf(text)).toEqual([COOKS, 'Evet/_/_/_ ./PUNCT/_/_', GUESTS]);
    expect(text).toContain('# sent_id = 4\n# text = Konuklar da yer.\n');
    expect(run('parser train tr.conllu --lang tr --epochs 1 --width 8 --out tr.twb').status).toBe(0);
  });

  test("uses a treebank's stored dependencies and links, whichever way it faces", () => {
    const { run } = inFolder({ ...SMALL, turned: '0-0 1-2 2-1 3-3\n\n\n0-0 2-1 3-2\n' });
    run('treebank c --from tr --to nl --target-trees trees --word-links turned --out bank');
    expect(sentencesOf(run('project bank --from nl --to tr').stdout)).toEqual([COOKS, GUESTS]);
    expect(run('project bank --from tr --to nl').stderr).toContain('there are no tr dependency trees to project');
  });

  test('parses the source of a corpus, or of a treebank that has brackets only', () => {
    const corpus = twinbank(['project', KITCHEN, '--from', 'en', '--to', 'de', '--partial']).stdout;
    const words = sentencesOf(corpus).flatMap((sentence) => sentence.split(' '));
    const articles = words.filter((word) => /^den\/\w+\/\d/.test(word));
    expect(articles.length).toBeGreaterThan(10);
    expect(articles.filter((word) => !/DET.*det$/.test(word))).toEqual([]);

    const stored = twinbank(['project', fileURLToPath(new URL('../fixtures/format-1/treebank', import.meta.url))]);
    expect(stored.stderr).toContain('Parsing the de side afresh');
    expect(stored.stdout).toMatch(/\tNOUN\t_\t_\t\d+\tobj\t/);
  });

  test('fills the gaps of a large enough corpus, with the same bytes on any number of threads', () => {
    const pairs = Array.from({ length: 2400 }, (_, at) => {
      const [noun, verb, quality, other] = [`n${at % 7}`, `v${at % 5}`, `a${at % 3}`, `n${at % 11}`];
      const links = ['0-0', '1-3', '2-2', '3-1', '4-4'];
      return {
        source: `${noun} ${verb} ${quality} ${other} .`,
        tree: `${noun}/NOUN/2/nsubj ${verb}/VERB/0/root ${quality}/ADJ/4/amod ${other}/NOUN/2/obj ./PUNCT/2/punct`,
        target: `${noun} ${other} ${quality} ${verb} .`,
        links: links.filter((_, link) => link !== at % 13).join(' '),
        expected: `${noun}/NOUN/4/nsubj ${other}/NOUN/4/obj ${quality}/ADJ/2/amod ${verb}/VERB/0/root ./PUNCT/4/punct`,
      };
    });
    const lines = (part) => pairs.map((pair) => `${pair[part]}\n`).join('');
    const trees = conllu(...pairs.map((pair) => pair.tree));
    const { run } = inFolder({ 'c.nl': lines('source'), 'c.tr': lines('target'), links: lines('links'), trees });
    const { stdout } = run(`project ${GIVEN} --threads 1`);
    expect(sentencesOf(stdout)).toEqual(pairs.map((pair) => pair.expected));
    expect(run(`project ${GIVEN} --threads 2`).stdout).toBe(stdout);
    expect(sentencesOf(run(`project ${GIVEN} --partial`).stdout)[0]).toMatch(/^n0\/NOUN\/_\/_ /);
  });

  test.each([
    ['c --from nl --to tr', 'no parser ships for it. Give --source-trees or --source-parser'],
    ['c --from nl --to tr --source-trees brackets', 'brackets: these trees are brackets'],
    [`${GIVEN} --source-parser p.twb`, 'do not go together'],
    [`${GIVEN} --out trees`, 'trees'],
  ])('refuses %s', (args, message) => {
    const brackets = '(S (N Koks) (V koken) (N soep) (P .))\n(S (N Niemand) (P .))\n(S (N Gasten) (V eten) (P .))\n';
    const { status, stdout, stderr } = inFolder({ ...SMALL, brackets }).run(`project ${args}`);
    expect([status === 0, stdout, stderr]).toEqual([false, '', expect.stringContaining(message)]);
  });
});

import { readFileSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../src/core/errors.js';
import { inlineExecutor } from '../../src/core/executor.js';
import { consecutiveOrigins, describeOrigin } from '../../src/corpus/origins.js';
import { linkScorerText, readLinkScorer } from '../../src/formats/trees/link-scorer.js';
import { drawLinkedPair } from '../../src/formats/trees/tree-drawing.js';
import { invertTreebank, readTreebank, readTreePairs, treebankFiles } from '../../src/store/treebank-files.js';
import { linkTrees } from '../../src/tree-align/link-trees.js';
import { linkedPairs } from '../../src/tree-align/linked-pairs.js';
import type { LinkedTreebank } from '../../src/treebank/treebank.js';
import { twinbank } from '../support/cli.js';
import { scratch } from '../support/files.js';
import { awkwardToken } from '../support/text.js';
import { anyShape, described, inputOf } from './support.js';

const LANGUAGES = { from: 'de', to: 'en' };
const INPUT = '(S (NP (PRON sie))(VERB kocht))\n(S (NP (PRON she))(VERB cooks))\n\n\n';
const OUTPUT = '(S-1 (NP::PRON-3 sie)(VERB-4 kocht))\n(S-1 (NP::PRON-3 she)(VERB-4 cooks))\n1 1 3 3 4 4 \n\n';

const tiger = (...sentences: string[]) =>
  `<corpus><body>${sentences
    .map((words, index) => {
      const s = `s${index + 1}`;
      const tokens = words.split(' ');
      const terminals = tokens.map((word, k) => `<t id="${s}_${k + 1}" word="${word}" pos="W"/>`).join('');
      const edges = tokens.map((_, k) => `<edge idref="${s}_${k + 1}"/>`).join('');
      return `<s id="${s}"><graph><terminals>${terminals}</terminals><nonterminals><nt id="${s}_500" cat="S">${edges}</nt></nonterminals></graph></s>`;
    })
    .join('\n')}</body></corpus>`;
const align = (source: string, target: string) =>
  `<align type="good"><node treebank_id="de" node_id="${source}"/><node treebank_id="en" node_id="${target}"/></align>`;
const linkFile = (...links: string[]) => `<treealign><head><treebanks>
<treebank id="de" language="de_DE" filename="de.xml"/><treebank id="en" language="en_GB" filename="en.xml"/>
</treebanks></head><alignments>\n${links.join('\n')}</alignments></treealign>`;
const STOCKHOLM = {
  'de.xml': tiger('sie kocht', 'er isst', 'es schmeckt', 'ohne partner'),
  'en.xml': tiger('she cooks', 'he eats it tastes good'),
  'links.xml': linkFile(align('s1_500', 's1_500'), align('s1_2', 's1_2'), align('s2_2', 's2_2'), align('s3_2', 's2_4')),
};

const contents = (treebank: LinkedTreebank) =>
  [...linkedPairs(treebank)].map(({ links, ...pair }) => ({
    ...pair,
    links: links.map((link) => [link.source, link.target]),
  }));

const anyTreebank = fc
  .array(
    fc.record({ source: anyShape(awkwardToken, awkwardToken, 2), target: anyShape(awkwardToken, awkwardToken, 2) }),
    { minLength: 1, maxLength: 3 },
  )
  .map((pairs) => inputOf(pairs.map((pair) => ({ ...pair, links: '0-0' }))));

describe('treebank files', () => {
  it.each(['subtree', 'subtree-merged', 'treealigner'] as const)('round-trips %s', async (format) => {
    const path = scratch()('links');
    const property = fc.asyncProperty(anyTreebank, async (input) => {
      const linked = await linkTrees(input, { method: 'paper' }, inlineExecutor);
      const origins = consecutiveOrigins('made', input.wordLinks.values.length);
      const treebank = { ...input, ...linked, origins, languages: { source: 'de', target: 'en' } };
      for (const file of await treebankFiles(treebank, format, path))
        writeFileSync(file.path, [...file.pieces].join(''));
      const read = { ...treebank, ...(await readTreePairs(path)) } as LinkedTreebank;
      expect(contents(read)).toEqual(contents(treebank));
    });
    await fc.assert(property, { numRuns: 40 });
  });

  it('answers damaged files with a value or a clear error', async () => {
    const files = {
      ...STOCKHOLM,
      'out.txt': OUTPUT,
      'scorer.json': linkScorerText({ weights: { bias: 1 }, labelPairs: [['A', 'B', 1]] }),
    };
    const path = scratch(files);
    const name = fc.constantFrom('links.xml', 'out.txt', 'out.txt', 'scorer.json');
    const patch = fc.constantFrom('', '(', ')', '::', '-', ' ', '\n', '"', '<', '9', 'null');
    const property = fc.asyncProperty(name, fc.nat(), fc.nat(6), patch, async (file, place, cut, text) => {
      const at = place % files[file].length;
      writeFileSync(path(file), files[file].slice(0, at) + text + files[file].slice(at + cut));
      const read = async () =>
        file === 'scorer.json' ? readLinkScorer(path(file)) : contents(await readTreebank(path(file), LANGUAGES));
      await read().catch((error) => expect(error).toBeInstanceOf(InputError));
    });
    await fc.assert(property, { numRuns: 300 });
  });

  it.each([
    ['CRLF and a byte-order mark', `\uFEFF${OUTPUT.replaceAll('\n', '\r\n')}`],
    ['spare blank lines and spaces', `\n\n${OUTPUT.replaceAll(')(', ') (')}\n\n`],
    ['links that lack a target', OUTPUT.replace('1 1 ', '1  1 1 3  ')],
    ['no final blank line', OUTPUT.trimEnd()],
  ])('reads Sub-Tree Aligner output with %s', async (_, text) => {
    const treebank = await readTreebank(scratch({ file: text })('file'), LANGUAGES);
    expect(described(treebank)).toEqual([
      'S 0-2 = S 0-2',
      'NP 0-1 = NP 0-1',
      'PRON 0-1 = PRON 0-1',
      'VERB 1-2 = VERB 1-2',
    ]);
    expect(treebank.wordLinks.values).toHaveLength(2);
  });

  it('reads bare brackets as words, and a side of plain text as having no trees', async () => {
    const { corpus, trees } = await readTreePairs(scratch({ file: '(S (P ()(N ja)(P )))\n( yes )\n' })('file'));
    expect([corpus.source.sentences.values.length, corpus.target.sentences.values.length]).toEqual([3, 3]);
    expect(trees.target).toBeUndefined();
  });

  it.each([
    ['(S (N a)\n(S (N b))\n', 'line 1: a bracket is never closed'],
    ['(S (N a))\n\n(S (N b))\n', 'line 1: this source line has no target'],
    ['(S (N a))\n(S (N b))\n(S (N c))\n(S (N d))\n', 'line 3: a blank line must follow'],
    [OUTPUT.replace('4 4 ', '4'), 'line 3: links must be pairs'],
    [OUTPUT.replace('4 4', '4 9'), 'line 3: no node of the target tree has the id 9'],
    [INPUT, 'holds no linked trees'],
  ])('names the fault in %j', async (text, message) => {
    await expect(readTreebank(scratch({ file: text })('file'), LANGUAGES)).rejects.toThrow(message);
  });

  it('joins sentences that share a partner, and leaves out those with none', async () => {
    const treebank = await readTreebank(scratch(STOCKHOLM)('links.xml'));
    expect(treebank.languages).toEqual({ source: 'de', target: 'en' });
    expect(contents(treebank).map((pair) => pair.tokens.source.join(' '))).toEqual([
      'sie kocht',
      'er isst es schmeckt',
    ]);
    expect(described(treebank, 1)).toEqual(['W 1-2 = W 1-2', 'W 3-4 = W 3-4']);
    expect(describeOrigin(treebank.origins, 1)).toBe('s2+s3');
  });

  it('turns a link file to face the asked way, and refuses other languages', async () => {
    const path = scratch(STOCKHOLM)('links.xml');
    expect(contents(await readTreebank(path, { from: 'en', to: 'de' }))).toEqual(
      contents(invertTreebank(await readTreebank(path))),
    );
    await expect(readTreebank(path, { from: 'fr', to: 'en' })).rejects.toThrow('holds de_DE and en_GB, not fr');
  });

  it('names a link to a node that is not there', async () => {
    const path = scratch({ ...STOCKHOLM, 'links.xml': linkFile(align('s1_500', 's7_1')) });
    await expect(readTreebank(path('links.xml'))).rejects.toThrow('line 4: en.xml has no node "s7_1"');
  });

  it('draws trees side by side where they fit', async () => {
    const [pair] = linkedPairs(await readTreebank(scratch({ file: OUTPUT })('file'), LANGUAGES));
    expect(drawLinkedPair(pair).split('\n').slice(3)).toEqual([
      'S [1]                       S [1]',
      '├─ NP [2] ─ PRON [3] sie    ├─ NP [2] ─ PRON [3] she',
      '└─ VERB [4] kocht           └─ VERB [4] cooks',
      '',
    ]);
    expect(drawLinkedPair(pair, { width: 40 })).toContain('kocht\n\nS [1]\n');
  });
});

describe('align-trees', () => {
  const run = (cwd: string, line: string, input = '') =>
    twinbank(['align-trees', ...line.split(' '), '--threads', '1'], { cwd, input });

  it("gives the Sub-Tree Aligner's output from given tables", () => {
    const path = scratch({ 'lex.f2e': 'she sie 1\ncooks kocht 1\n', 'lex.e2f': 'sie she 1\nkocht cooks 1\n' });
    expect(run(path(), '- --from de --to en --recipe paper --lexicon lex', INPUT).stdout).toBe(OUTPUT);
  });

  it('refuses two tree files whose empty sentences would shift the pairs', () => {
    const word = (id: number, form: string) => `# sent_id = ${id}\n1\t${form}\t_\tX\t_\t_\t0\troot\t_\t_\n\n`;
    const cwd = scratch({
      blank: '(X ja)\n\n(X nein)\n(X doch)\n',
      failed: '(X ja)\n(())\n(X nein)\n(X doch)\n',
      spaced: '(X ja)\n\n(X nein)\n\n(X doch)\n\n',
      headed: '\n(X yes)\n\n(X no)\n\n(X but)\n',
      en: `${word(1, 'yes')}${word(2, 'well')}${word(3, 'no')}# sent_id = 4\n\n`,
    })();
    const link = (file: string, other = 'en') =>
      run(cwd, `--source-trees ${file} --target-trees ${other} --from de --to en`);
    for (const file of ['blank', 'failed'])
      expect(link(file).stderr).toMatch(`${file}, line 3: a blank line or empty tree`);
    expect(link('spaced').status).toBe(0);
    expect(link('spaced', 'headed').status).toBe(0);
  });

  it('warns when it evaluates against links that no person made', () => {
    const cwd = scratch({ pairs: INPUT })();
    run(cwd, 'pairs --from de --to en --format treealigner --out auto.xml');
    expect(run(cwd, 'auto.xml --evaluate').stderr).toMatch(/^warning: (\d+) of the \1 links .* by a program/);
    expect(run(scratch(STOCKHOLM)(), 'links.xml --evaluate').stderr).not.toMatch(/program/);
  });

  it('trains a scorer, and evaluates with it on the one-to-one pairs', () => {
    const path = scratch(STOCKHOLM);
    expect(run(path(), 'links.xml --train --out scorer.json').status).toBe(0);
    expect(JSON.parse(readFileSync(path('scorer.json'), 'utf8')).labelPairs[0].slice(0, 2)).toEqual(['S', 'S']);
    const { stdout } = run(path(), 'links.xml --scorer scorer.json --evaluate --json');
    expect(JSON.parse(stdout)).toMatchObject({ pairs: 1, phrases: { precision: 100, recall: 100, f1: 100 } });
  });

  it.each([
    ['in.txt', 2, 'name the languages'],
    ['in.txt --from de --to en --skip 1', 2, 'Add --recipe paper'],
    ['in.txt --from de --to en --evaluate', 1, 'no links here to score against'],
  ])('refuses "%s"', (line, status, message) => {
    expect(run(scratch({ 'in.txt': INPUT })(), line)).toMatchObject({
      status,
      stderr: expect.stringContaining(message),
    });
  });
});

import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/core/errors.js';
import { rowsOf } from '../../src/core/rows.js';
import { encodeText, mapSides, swapSides } from '../../src/corpus/corpus.js';
import { packLink } from '../../src/corpus/links.js';
import { consecutiveOrigins } from '../../src/corpus/origins.js';
import { formatTerms, TERM_FORMATS } from '../../src/formats/bitext/terms.js';
import { readGlossary } from '../../src/inputs/glossary.js';
import { phraseNode, TreesBuilder, wordNode } from '../../src/syntax/trees.js';
import { rankTerms, type Term, type TermOptions } from '../../src/terms/rank-terms.js';
import { twinbank } from '../support/cli.js';
import { scratch } from '../support/files.js';
import { awkwardToken } from '../support/text.js';

const languages = { source: 'de', target: 'en' };

/** Each pair is one linked phrase of `word/TAG` tokens, with word links, and then a verb of its own. */
function treebankOf(pairs: string[][]) {
  const tagged = mapSides({ source: 0, target: 1 }, (at) =>
    pairs.map((pair, n) => [...pair[at].split(' '), `tut${n}/VERB`].map((token) => token.split('/'))),
  );
  const trees = mapSides(tagged, (sentences) => {
    const builder = new TreesBuilder();
    for (const tokens of sentences) {
      const words = tokens.map(([, tag], at) => wordNode(tag, at));
      builder.add(phraseNode('S', [phraseNode('NP', words.slice(0, -1)), words.at(-1)]));
    }
    return builder.build();
  });
  const wordLinks = pairs.map(([, , links]) =>
    links.split(' ').map((link) => packLink(Number(link[0]), Number(link[2]))),
  );
  return {
    languages,
    corpus: mapSides(tagged, (sentences) => encodeText(sentences.map((tokens) => tokens.map(([word]) => word)))),
    origins: consecutiveOrigins('notes.txt', pairs.length),
    trees,
    wordLinks: rowsOf(Uint32Array, wordLinks),
    treeLinks: {
      links: rowsOf(
        Uint32Array,
        pairs.map(() => [packLink(1, 1)]),
      ),
      confidence: new Float32Array(pairs.length).fill(1),
    },
  };
}

const times = (count: number, ...pair: string[]) => Array.from({ length: count }, () => pair);
const listed = (pairs: string[][], options?: TermOptions) =>
  rankTerms(treebankOf(pairs), options).map(({ source, target, count }) => `${source} = ${target} (${count})`);

const PUMPS = times(4, 'die/DET Wärmepumpe/NOUN', 'the/DET heat/NOUN pump/NOUN', '0-0 1-1 1-2');
const VALVES = [
  ...times(5, 'dem/DET elektrischen/ADJ Ventil/NOUN', 'the/DET solenoid/NOUN', '0-0 1-1 2-1'),
  ...times(3, 'das/DET elektrische/ADJ Ventil/NOUN', 'the/DET solenoid/NOUN', '0-0 1-1 2-1'),
];

describe('ranking', () => {
  test('gives noun phrases without their articles, with counts and an example', () => {
    expect(rankTerms(treebankOf(PUMPS))).toEqual([
      {
        ...{
          source: 'Wärmepumpe',
          target: 'heat pump',
          count: 4,
          sourceCount: 4,
          targetCount: 4,
          score: expect.any(Number),
        },
        example: {
          ...{ source: 'die Wärmepumpe tut0', target: 'the heat pump tut0', pair: 0, origin: 'notes.txt, line 1' },
          spans: { source: { start: 1, end: 2 }, target: { start: 1, end: 3 } },
        },
      },
    ]);
  });

  test('leaves out function words, verbs, numbers and pairs seen once', () => {
    const once = ['der/DET Filter/NOUN', 'the/DET strainer/NOUN', '0-0 1-1'];
    const others = [
      ...times(9, 'mit/ADP ihm/PRON', 'with/ADP him/PRON', '0-0 1-1'),
      ...times(9, 'schnell/ADV laufen/VERB', 'run/VERB fast/ADV', '0-1 1-0'),
      ...times(9, '2007/NOUN', '2007/NOUN', '0-0'),
    ];
    expect(listed([...others, once, ...PUMPS])).toEqual(['Wärmepumpe = heat pump (4)']);
    expect(listed([...others, once], { minCount: 1 })).toEqual(['Filter = strainer (1)']);
  });

  test('merges case variants, and trusts no capital at the start of a sentence', () => {
    const initial = times(6, 'WÄRMEPUMPE/NOUN', 'Heat/NOUN pump/NOUN', '0-0 0-1');
    expect(listed([...initial, ...PUMPS])).toEqual(['Wärmepumpe = heat pump (10)']);
  });

  test('leaves out a word that only ever occurs inside a longer term', () => {
    const pairs = times(12, 'die/DET Vereinten/ADJ Nationen/NOUN', 'the/DET United/ADJ Nations/NOUN', '0-0 1-1 2-2');
    expect(listed(pairs)).toEqual(['Vereinten Nationen = United Nations (12)']);
  });

  test('lists an inflected term once, but for a document in each form that it holds', () => {
    expect(listed([...VALVES, ...PUMPS], { limit: 9 }).sort()).toEqual([
      'Wärmepumpe = heat pump (4)',
      'elektrische Ventil = solenoid (3)',
    ]);
    const document = [['Am', 'ELEKTRISCHEN', 'Ventil'], ['Wärme']];
    expect(listed([...VALVES, ...PUMPS], { document })).toEqual(['elektrischen Ventil = solenoid (5)']);
  });
});

describe('files', () => {
  const [model] = rankTerms(treebankOf(PUMPS));
  const termOf = (source: string, target: string): Term => ({
    ...model,
    source,
    target,
    example: { ...model.example, source },
  });
  const text = (terms: Term[], format) => [...formatTerms(terms, format, languages)].join('');
  const glossaryOf = (name: string, contents: string, sides = languages) =>
    readGlossary(scratch({ [name]: contents })(name), { languages: sides });

  test.each(TERM_FORMATS)('%s round-trips as a glossary, in either direction', (format) => {
    const phrase = fc.array(awkwardToken, { minLength: 1, maxLength: 2 }).map((tokens) => tokens.join(' '));
    return fc.assert(
      fc.asyncProperty(
        fc.array(fc.record({ source: phrase, target: phrase }), { minLength: 1, maxLength: 4 }),
        fc.boolean(),
        async (pairs, back) => {
          const written = text(
            pairs.map(({ source, target }) => termOf(source, target)),
            format,
          );
          const read = await glossaryOf(`terms.${format}`, written, back ? swapSides(languages) : languages);
          expect(read).toEqual(back ? pairs.map(swapSides) : pairs);
        },
      ),
      { numRuns: 25 },
    );
  });

  test('a cell that starts with = stays text in a spreadsheet', () => {
    expect(text([termOf('=1+1', '@sum')], 'csv').split('\n')[1]).toMatch(/^'=1\+1,'@sum,4,/);
  });

  test.each([
    ['plain.csv', 'Ventil,valve\nPumpe,pump\n'],
    ['saved.csv', '\ufeffGlossar;\r\n\r\nEnglish;German\r\nvalve; Ventil\r\n;Rohr\r\npump;Pumpe\r\n'],
    ['plain.txt', 'Ventil\tvalve\nPumpe\tpump\n'],
  ])('reads the two-column file %s', async (name, contents) => {
    expect(await glossaryOf(name, contents)).toEqual([
      { source: 'Ventil', target: 'valve' },
      { source: 'Pumpe', target: 'pump' },
    ]);
  });

  test('reads the newer TBX, and takes the preferred target but no deprecated term', async () => {
    const term = (word: string, status: string) =>
      `<termSec><term>${word}</term><termNote type="administrativeStatus">${status}Term-admn-sts</termNote></termSec>`;
    const tbx = `<tbx type="TBX-Basic"><text><body><conceptEntry id="1">
      <langSec xml:lang="en-GB">${term('tap', 'admitted')}${term('valve', 'preferred')}</langSec>
      <langSec xml:lang="de">${term('Hahn', 'deprecated')}${term('Ventil', 'admitted')}</langSec></conceptEntry></body></text></tbx>`;
    expect(await glossaryOf('base.xml', tbx)).toEqual([{ source: 'Ventil', target: 'valve' }]);
  });

  test('damaged TBX gives entries or a clear error', () => {
    const whole = text([model], 'tbx');
    return fc.assert(
      fc.asyncProperty(
        fc.nat(whole.length),
        fc.nat(60),
        fc.constantFrom('', '<', '&', '</tig>', '"'),
        (at, cut, insert) =>
          glossaryOf('terms.tbx', whole.slice(0, at) + insert + whole.slice(at + cut)).then(
            Array.isArray,
            (error) => error instanceof InputError,
          ),
      ),
      { numRuns: 50 },
    );
  });
});

test('the command finds terms with no parser, for the untranslated segments of a new file', () => {
  const corpus = fileURLToPath(new URL('../../examples/kitchen/train', import.meta.url));
  const path = scratch();
  writeFileSync(path('new.csv'), 'en,de\nThe potatoes are in the kitchen.,\nThe bread.,Das Brot.\n');
  const flags = '--from en --to de --no-parser en,de --threads 1 --for new.csv --out terms.tsv'.split(' ');
  expect(twinbank(['terms', corpus, ...flags], { cwd: path() }).status).toBe(0);
  const rows = readFileSync(path('terms.tsv'), 'utf8').trimEnd().split('\n');
  expect(rows.map((row) => row.split('\t', 2).join(' ')).sort()).toEqual([
    'en de',
    'kitchen Küche',
    'potatoes Kartoffeln',
  ]);
});

test("a tab-separated glossary may have notes on some rows, as OmegaT's has", async () => {
  const path = scratch({ 'a.txt': '# Glossary\nSuppe\tbroth\tnot soup\nTopf\tpot\nEi\tegg\n' })('a.txt');
  const entries = await readGlossary(path, { languages: { source: 'de', target: 'en' } });
  expect(entries.map(({ source, target }) => `${source}=${target}`)).toEqual(['Suppe=broth', 'Topf=pot', 'Ei=egg']);
});

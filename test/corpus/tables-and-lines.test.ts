import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { collect } from '../../src/core/executor.js';
import { silentReporter } from '../../src/core/reporter.js';
import { formatTerms } from '../../src/formats/bitext/terms.js';
import { openCorpus } from '../../src/inputs/open-corpus.js';
import { fillDocument } from '../../src/jobs/fill-document.js';
import { writeCorpus } from '../../src/jobs/write-corpus.js';
import { scratch } from '../support/files.js';

const EN_DE = { from: 'en', to: 'de' };
const PAIRS = [
  ['The boat is late.', 'Das Boot kommt spät.'],
  ['We wait.', 'Wir warten.'],
];
const rows = (separator, end = '\n') => PAIRS.map((pair) => pair.join(separator) + end).join('');

async function pairsOf(input, options = EN_DE, warnings = []) {
  const reporter = { ...silentReporter, warn: (warning) => warnings.push(warning) };
  const corpus = await openCorpus({ inputs: [input], ...options }, reporter);
  return (await collect(corpus.pairs())).flat().map(({ source, target }) => [source, target]);
}
const read = (name, contents, options = EN_DE, warnings = []) =>
  pairsOf(scratch({ [name]: contents })(name), options, warnings);

async function fill(name, contents, translate = (text) => text.toUpperCase()) {
  const languages = { source: 'en', target: 'de' };
  const path = scratch({ [name]: contents })(name);
  const { bytes } = await fillDocument(path, { languages }, async (texts) => texts.map(translate));
  return Buffer.from(bytes).toString();
}

describe('language codes', () => {
  test.each(['eng,deu', 'ENG,ger', 'eng_Latn,deu_Latn', 'en_GB,German'])('head columns as %s', async (header) => {
    const text = `${header}\n${rows(',')}`;
    expect(await read('a.csv', text, { from: 'de', to: 'en' })).toEqual(PAIRS.map((pair) => pair.toReversed()));
    expect(await read('a.csv', text, { from: 'eng', to: 'deu' })).toEqual(PAIRS);
    expect(await read('a.csv', text, {})).toEqual(PAIRS);
  });

  test.each([
    ['eng,fra', EN_DE],
    ['en,zh_TW', { from: 'en', to: 'zh-Hans' }],
    ['English,Chinese (Traditional)', { from: 'en', to: 'zh-CN' }],
    ['cat,gat', { from: 'en', to: 'ca' }],
  ])('in the header %s are refused for %o', async (header, languages) => {
    await expect(read('a.csv', `${header}\n${rows(',')}`, languages)).rejects.toThrow(/a\.csv, line 1: .*--columns/);
  });

  test.each([
    ['eng', 'deu', EN_DE],
    ['en', 'de', { from: 'eng', to: 'ger' }],
    ['src', 'tgt', { from: 'src', to: 'tgt' }],
    ['tw', 'ak', { from: 'tw', to: 'ak' }],
    ['asháninka', 'zh-Hans-CN', { from: 'asháninka', to: 'zh-CN' }],
  ])('end the names a.%s and a.%s', async (source, target, languages) => {
    const path = scratch({ [`a.${source}`]: 'one\n', [`a.${target}`]: 'two\n' });
    expect(await pairsOf(path('a'), languages)).toEqual([['one', 'two']]);
  });

  test.each([
    ['pt_BR', 'pt-BR'],
    ['deu', 'de'],
    ['sr@latin', 'sr-Latn'],
    ['asháninka', 'asháninka'],
  ])('are written to TMX as tags: %s as %s', async (to, tag) => {
    const path = scratch({ 'a.txt': rows(' ||| ') });
    await writeCorpus(path('a.tmx'), await openCorpus({ inputs: [path('a.txt')], from: 'en', to }));
    expect(readFileSync(path('a.tmx'), 'utf8')).toContain(`xml:lang="${tag}"`);
    expect(await pairsOf(path('a.tmx'), { from: 'en', to })).toEqual(PAIRS);
  });
});

describe('titles in a table with no header', () => {
  test.each(['Harbour phrases\n', 'Harbour phrases,\n', 'Harbour phrases,\nMay,\n,\n', '\n"Boats, trains",,\n\n'])(
    'are no pairs: %j',
    async (title) => {
      expect(await read('a.csv', title + rows(','))).toEqual(PAIRS);
    },
  );

  test('are not filled if a gap sets them off, but untranslated first rows are', async () => {
    expect(await fill('a.csv', 'Title,\n,\nyes,\nno,nein\n')).toBe('Title,\n,\nyes,YES,needs review\nno,nein,\n');
    expect(await fill('a.csv', 'yes,\n\nno,\n\nso,\n')).toMatch(/YES.*NO.*SO/s);
  });
});

describe('guards against formulas', () => {
  test.each(['', 'en\tde\n', 'Source\tTarget\r\n', '\ufeffen\tde\r\n'])(
    'are not taken for granted under the header %j',
    async (header) => {
      expect(await read('a.tsv', `${header}'+ka\t'-na\n`)).toEqual([["'+ka", "'-na"]]);
    },
  );

  test("come off a reviewed draft, but not off its owner's words", async () => {
    const filled = await fill('a.csv', "en,de\n'+ka,'+na\n- yes,\n");
    expect(filled).toBe("en,de,review\n'+ka,'+na,\n- yes,'- YES,needs review\n");
    expect(await read('a.csv', filled.replace('needs review', ''))).toEqual([
      ["'+ka", "'+na"],
      ['- yes', '- YES'],
    ]);
  });

  const piece = fc.constantFrom(...'=+-@＝\'",;|\t aé1', 'sep=', 'needs review');
  const text = fc
    .string({ unit: piece, minLength: 1, maxLength: 6 })
    .map((cell) => cell.trim())
    .filter(Boolean);
  const pairs = fc.array(fc.tuple(text, text), { minLength: 1, maxLength: 4 });
  const languages = fc.constantFrom(['en', 'de'], ['id', 'en'], ['src', 'tgt'], ['asháninka', 'pt_BR']);
  /** As a spreadsheet reads it that splits at every usual separator. */
  const formulasIn = (csv) =>
    parse(csv, { bom: true, delimiter: [',', ';', '\t'] })
      .flat()
      .filter((cell) => /^\s*[=+\-@＝]/.test(cell));

  test('keep a written corpus from running, and it reads back unchanged', async () => {
    const folder = scratch();
    const property = fc.asyncProperty(pairs, languages, fc.boolean(), async (texts, [from, to], withIds) => {
      async function* stream() {
        yield texts.map(([source, target]) => ({ source, target, id: target, file: 'x', line: 1 }));
      }
      const corpus = { languages: { source: from, target: to }, files: [], pairs: stream };
      await writeCorpus(folder('a.csv'), corpus, { withIds });
      expect(formulasIn(readFileSync(folder('a.csv'), 'utf8'))).toEqual([]);
      expect(await pairsOf(folder('a.csv'), { from, to })).toEqual(texts);
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });

  test('keep a table of terms from running, and it reads back unchanged', async () => {
    const property = fc.asyncProperty(pairs, async (texts) => {
      const counts = { count: 2, sourceCount: 2, targetCount: 2, score: 1 };
      const terms = texts.map(([source, target]) => ({
        source,
        target,
        ...counts,
        example: { source, target, origin: `${source}.txt` },
      }));
      const csv = [...formatTerms(terms, 'csv', { source: 'en', target: 'de' })].join('');
      expect(formulasIn(csv)).toEqual([]);
      expect(await read('a.csv', csv)).toEqual(texts);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

test('filling changes no cell but the target', async () => {
  expect(await fill('a.csv', 'note,en,de\n  "a, b",  yes ,\n"x" y,"no",  \n')).toBe(
    'note,en,de,review\n  "a, b",  yes ,YES ,needs review\n"x" y,"no",NO,needs review\n',
  );
});

test("a spreadsheet's quoted cell is read wherever it stands in a TSV file", async () => {
  const pairs = await read('a.tsv', `${rows('\t').repeat(5000)}"Say ""no""."\tNein.\n`);
  expect(pairs.at(-1)).toEqual(['Say "no".', 'Nein.']);
});

test('a tab in place of the bars is named', async () => {
  await expect(read('a.txt', `${rows(' ||| ')}a\tb\n`)).rejects.toThrow(/there is a tab here, but no "\|\|\|"/);
});

test('lines that end in CR alone give the clean pairs, and a mixture is named', async () => {
  expect(await read('a.txt', rows(' ||| ', '\r'))).toEqual(PAIRS);
  expect(await read('a.txt', rows('\t', '\r'))).toEqual(PAIRS);
  expect(await read('a.txt', rows(' ||| ', '\r').repeat(20_000))).toHaveLength(40_000);
  const path = scratch({ 'a.en': PAIRS.map(([en]) => en).join('\r'), 'a.de': PAIRS.map(([, de]) => de).join('\n') });
  expect(await pairsOf(path('a'))).toEqual(PAIRS);
  await expect(read('a.txt', `${rows(' ||| ', '\r')}\n`)).rejects.toThrow(/line 1: .*CR alone/);
});

describe('entities', () => {
  const escaped = 'It &apos;s &amp;amp; &#124; ||| Es &lt; &#91;\n&quot;So&#x27; ||| A &amp; B\n';

  test('are undone once in a corpus that has them throughout, with a warning', async () => {
    const warnings = [];
    expect(await read('a.txt', escaped, EN_DE, warnings)).toEqual([
      ["It 's &amp; |", 'Es < ['],
      ['"So\'', 'A & B'],
    ]);
    expect(warnings).toEqual([expect.stringMatching(/a\.txt: .*&apos;/)]);
  });

  test('stay in tokenised text, and in a corpus that only speaks of them', async () => {
    expect((await read('a.txt', escaped, { ...EN_DE, tokenized: true }))[1][1]).toBe('A &amp; B');
    const manual = "Write &apos; here. ||| Schreib &apos; hier.\nIt's a mark. ||| So geht's.\n";
    expect((await read('a.txt', manual))[0][0]).toBe('Write &apos; here.');
  });
});

test.each([
  ['a.mo', '\xde\x12\x04\x95\0\0\0\0', /gettext.*msgunfmt/],
  ['a.po', '\x95\x04\x12\xde\0\0\0\0', /gettext.*msgunfmt/],
  ['a.sdltm', 'SQLite format 3\0\x10\0', /Trados.*TMX/],
  ['a.xlsx', 'PK\x03\x04\x14\0', /Excel.*CSV/],
  ['a.docx', 'PK\x03\x04\x14\0', /Word.*plain text/],
  ['a.csv', '\xd0\xcf\x11\xe0\xa1\xb1', /workbook/],
  ['a.pdf', '%PDF-1.7\n%\xe2\xe3', /PDF/],
  ['a.tmx.xz', '\xfd7zXZ\0\0', /xz\. Unpack/],
  ['a.tar', `${'a.en'.padEnd(257, '\0')}ustar\0`, /tar archive/],
  ['a.bin', '\x01\0\0\0\xff\x02\0\0\0\x03\x04', /binary file/],
])('%s is named for what it is', async (name, bytes, kind) => {
  for (const languages of [EN_DE, {}]) {
    const { message } = await read(name, Buffer.from(bytes, 'latin1'), languages).catch((error) => error);
    expect(message).toMatch(kind);
    expect(message).toContain(name);
    expect(message).not.toContain('--encoding');
  }
});

test.each([
  ['a Markdown fence', `\`\`\`csv\n${rows(',')}\`\`\`\n`],
  ['CR alone between rows, and an LF in a cell', `sep=;\r${rows(';', '\r').replace('We wait.', '"We\nwait."')}`],
  ['spaces round a quoted cell', rows(' , ').replace('We wait.', '"We wait."')],
])('a table with %s gives the clean pairs', async (_, text) => {
  expect(await read('a.csv', text)).toEqual(PAIRS);
});

test('a table whose rows end in CR alone is filled in its place', async () => {
  expect(await fill('a.csv', 'en,de\r"a\rb",c\rno,\r')).toBe('en,de,review\r"a\rb",c,\rno,NO,needs review\r');
});

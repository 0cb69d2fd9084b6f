import { writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { collect, inlineExecutor } from '../../src/core/executor.js';
import { silentReporter } from '../../src/core/reporter.js';
import { decodeText } from '../../src/corpus/corpus.js';
import { encodeLines, TextMerger } from '../../src/corpus/encode-lines.js';
import { describeOrigin } from '../../src/corpus/origins.js';
import { tableLines } from '../../src/formats/bitext/table.js';
import { readWmt } from '../../src/formats/bitext/wmt.js';
import { loadCorpus } from '../../src/inputs/load-corpus.js';
import { openCorpus } from '../../src/inputs/open-corpus.js';
import { writeCorpus } from '../../src/jobs/write-corpus.js';
import { scratch } from '../support/files.js';
import { awkwardToken } from '../support/text.js';

const EN_DE = { from: 'en', to: 'de' };
const PAIRS = [
  ['"Stop!" she said.', '"Halt!", rief sie.'],
  ['Salt & pepper', 'Salz und Gewürz'],
];

async function pairsOf(input, options = {}, notes = []) {
  const corpus = await openCorpus(
    { inputs: [input], ...options },
    { ...silentReporter, note: (note) => notes.push(note) },
  );
  return (await collect(corpus.pairs())).flat().map(({ source, target }) => [source, target]);
}
const read = (name, contents, options = EN_DE, notes = []) =>
  pairsOf(scratch({ [name]: contents })(name), options, notes);

const tuv = (language, text) => `<tuv xml:lang="${language}"><seg>${text}</seg></tuv>`;
const tmx = (...units) =>
  `<tmx version="1.4"><header srclang="en"/><body>\n${units.map((unit) => `<tu>${unit}</tu>\n`).join('')}</body></tmx>`;
const xliff = (body) =>
  `<xliff version="1.2"><file source-language="en-US" target-language="de"><body>${body}</body></file></xliff>`;
const po = (body, charset = 'UTF-8') =>
  `msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=${charset}\\n"\n"Language: de_DE\\n"\n\n${body}`;

const FILES = {
  'a.tmx': tmx(...PAIRS.map(([en, de]) => tuv('DE-de', de) + tuv('EN-US', en))),
  'a.xlf': xliff(
    PAIRS.map(([en, de]) => `<trans-unit><source>${en}</source><target>${de}</target></trans-unit>`).join('\n'),
  ),
  'b.xliff': `<xliff version="2.0" srcLang="en" trgLang="de"><file><unit>${PAIRS.map(([en, de]) => `<segment><source>${en}</source><target><![CDATA[${de}]]></target></segment>`).join('\n')}</unit></file></xliff>`,
  'a.po': po(PAIRS.map(([en, de]) => `msgid ${JSON.stringify(en)}\nmsgstr ""\n${JSON.stringify(de)}\n`).join('\n')),
  'a.csv': 'en,de\n"""Stop!"" she said.","""Halt!"", rief sie."\nSalt & pepper,Salz und Gewürz\n',
  'a.tsv': `English\tDeutsch\n${PAIRS.map((pair) => pair.join('\t')).join('\n')}`,
  'a.txt': `${PAIRS[0].join(' ||| ')}\n${PAIRS[1].join('|||')}\n`,
};

describe.each(Object.entries(FILES))('%s', (name, text) => {
  test('gives the same pairs with CRLF, a byte-order mark, UTF-16 or gzip', async () => {
    const marked = `\ufeff${text.replaceAll('\n', '\r\n')}`;
    for (const contents of [text, marked, Buffer.from(marked, 'utf16le')])
      expect(await read(name, contents)).toEqual(PAIRS);
    expect(await read(`${name.toUpperCase()}.gz`, gzipSync(text))).toEqual(PAIRS);
  });

  test('names the line and --encoding for invalid bytes, and then obeys it', async () => {
    const bytes = Buffer.from(text, 'latin1');
    await expect(read(name, bytes)).rejects.toThrow(/a?\.\w+, line \d+: .*--encoding/);
    expect(await read(name, bytes, { ...EN_DE, encoding: 'latin1' })).toEqual(PAIRS);
  });

  if (name !== 'a.txt')
    test('names its own languages, can be read in reverse, and refuses others', async () => {
      expect(await read(name, text, {})).toEqual(PAIRS);
      expect(await read(name, text, { from: 'de' })).toEqual(PAIRS.map((pair) => pair.toReversed()));
      await expect(read(name, text, { from: 'es', to: 'fr' })).rejects.toThrow(/\bde\b|de_DE|Deutsch/);
    });

  if (name !== 'a.csv')
    test('is recognised by its content', async () => {
      expect(await read('export.dat', text)).toEqual(PAIRS);
    });

  test('gives pairs or an InputError when damaged', async () => {
    const path = scratch()(name);
    await fc.assert(
      fc.asyncProperty(
        fc.nat(text.length),
        fc.nat(30),
        fc.oneof(awkwardToken, fc.constantFrom('', '\n', '\t', '\0')),
        async (at, cut, added) => {
          writeFileSync(path, text.slice(0, at) + added + text.slice(at + cut));
          await pairsOf(path, EN_DE).catch((error) => expect(error.name).toBe('InputError'));
        },
      ),
      { numRuns: 50 },
    );
  });
});

describe('line-aligned files', () => {
  test('keep every pair in its place, with its origin, across several inputs', async () => {
    const path = scratch({
      'a.en': 'One\rtwo.\n\nThree\u2028four',
      'a.de.gz': gzipSync('Eins\r\nLeer\r\nDrei\r\n\r\n'),
      'b.csv': 'Verse;de;en\n1:1;Fünf;Five',
    });
    const runtime = { executor: inlineExecutor, reporter: silentReporter };
    const { corpus, origins } = await loadCorpus(
      { inputs: [path('a'), path('b.csv')], ...EN_DE, idColumn: 'verse' },
      runtime,
    );
    expect([...decodeText(corpus.source)]).toEqual([['One', 'two', '.'], [], ['Three', 'four'], ['Five']]);
    expect([2, 3].map((pair) => describeOrigin(origins, pair))).toEqual(['a.en, line 3', '1:1']);
  });

  test('say what a stem holds when a side is missing or the direction is open', async () => {
    const path = scratch({ 'a.en': 'a', 'a.es': 'b' });
    await expect(pairsOf(path('a'), EN_DE)).rejects.toThrow(/a\.de: no such file. The stem has en, es/);
    await expect(pairsOf(path('a'))).rejects.toThrow(/holds en, es.*--from/);
    await expect(pairsOf(path('a.en'), EN_DE)).rejects.toThrow(/line 1: .*give their stem/);
  });

  test('give the same ids however they are cut into shards', () => {
    const lines = ['b a', 'cafe\u0301 b', '', 'café c'];
    const merger = new TextMerger();
    for (const line of lines) merger.add(encodeLines([line], 'en'));
    expect(merger.build()).toEqual(encodeLines(lines, 'en'));
  });
});

describe('TMX', () => {
  const several = tmx(
    tuv('en-US', 'color') + tuv('en-GB', 'colour') + tuv('de', 'Farbe'),
    tuv('en-GB', 'lift') + tuv('fr', 'ascenseur'),
  );

  test('gives the asked pair among several languages, and counts incomplete units', async () => {
    const notes = [];
    expect(await read('a.tmx', several, { from: 'en_gb', to: 'de' }, notes)).toEqual([['colour', 'Farbe']]);
    expect(notes).toEqual([expect.stringContaining('1 without both en_gb and de')]);
  });

  test('lists what it holds when the choice is ambiguous', async () => {
    await expect(read('a.tmx', several)).rejects.toThrow(/line 2: "en" could mean en-us or en-gb/);
    await expect(read('a.tmx', several, {})).rejects.toThrow(/holds en-us, en-gb, de, fr/);
  });

  test('drops inline codes but keeps marked text, and a bare & before a tag', async () => {
    const source = 'A <bpt i="1">&lt;b></bpt>b<ept i="1">&lt;/b></ept>ig<ph>&lt;br></ph><hi>red</hi> <ph/> R&';
    expect(await read('a.tmx', tmx(tuv('en', source) + tuv('de', '\n  eins\n  zwei ')))).toEqual([
      ['A big red R&', 'eins zwei'],
    ]);
  });

  test('never opens an entity that points outside the file', async () => {
    const path = scratch({ 'other.txt': 'outside' });
    writeFileSync(
      path('a.tmx'),
      `<!DOCTYPE tmx [<!ENTITY x SYSTEM "${path('other.txt')}">]>${tmx(tuv('en', '&x;') + tuv('de', 'b'))}`,
    );
    expect(await pairsOf(path('a.tmx'), EN_DE)).toEqual([['&x;', 'b']]);
  });

  test('is refused when cut short or nested too deeply', async () => {
    await expect(read('a.tmx', FILES['a.tmx'].slice(0, -13))).rejects.toThrow(/cut short/);
    await expect(read('a.tmx', '<tmx>'.repeat(300))).rejects.toThrow(/limit of 256/);
  });
});

test('a declared encoding is used, unless the text is UTF-8', async () => {
  const files = {
    'a.tmx': `<?xml version="1.0" encoding="ISO-8859-1"?>${FILES['a.tmx']}`,
    'a.po': FILES['a.po'].replace('UTF-8', 'CP1252'),
  };
  for (const [name, text] of Object.entries(files)) {
    for (const bytes of [Buffer.from(text, 'latin1'), Buffer.from(text)])
      expect(await read(name, bytes)).toEqual(PAIRS);
  }
});

test("XLIFF gives Trados's segments one by one, and no suggestion or deleted text", async () => {
  const mark = (mid, text) => `<mrk mtype="seg" mid="${mid}">${text}</mrk>`;
  const segmented = `<seg-source>${mark(1, 'One.')} ${mark(2, 'Two.')}</seg-source><target>${mark(2, '<mrk mtype="x-sdl-deleted">Zwo</mrk>Zwei.')}${mark(1, 'Eins.')}</target>`;
  const suggested = '<alt-trans><source>Tree</source><target>Baum</target></alt-trans>';
  const body = `<trans-unit><source>One. Two.</source>${segmented}</trans-unit><trans-unit><source>Three</source>${suggested}</trans-unit>`;
  expect(await read('a.sdlxliff', xliff(body))).toEqual([
    ['One.', 'Eins.'],
    ['Two.', 'Zwei.'],
  ]);
});

test('PO gives only real translations', async () => {
  const notes = [];
  const body = [
    '#, c-format, fuzzy\nmsgid "Open"\nmsgstr "Offen"',
    'msgid "Close"\nmsgstr ""',
    '#, fuzzy\n#~ msgid "Old"\n#~ msgstr "Alt"',
    'msgctxt "n"\nmsgid "a file"\nmsgid_plural "%d files"\nmsgstr[0] "eine Datei"\nmsgstr[1] "%d\\nDateien"',
  ].join('\n\n');
  expect(await read('a.po', po(body), EN_DE, notes)).toEqual([
    ['a file', 'eine Datei'],
    ['%d files', '%d Dateien'],
  ]);
  expect(notes[0]).toContain('1 fuzzy, 1 untranslated');
});

describe('tables', () => {
  const [[a, b], [c, d]] = PAIRS;
  const quoted = (text) => `"${text.replaceAll('"', '""')}"`;

  test.each([
    ['no header', `${quoted(a)},${quoted(b)}\n${c},${d}`],
    [
      'a title, semicolons and blank rows',
      `Export of May;;\n;;\nID;Text (de-DE);English\n1;${quoted(b)};${quoted(a)}\n\n2;${d};${c};\n;;`,
    ],
    ['a sep= line and role headings', `sep=|\nSource|Notes|Target\n${quoted(a)}|x|${quoted(b)}\n${c}||${d}`],
    ["a spreadsheet's quoted tabs", `${quoted(a)}\t${quoted(b)}\n${c}\t${d}`],
    ['quotation marks that nobody escaped', `${a};${b}\n${c};${d}`],
    ['columns of numbers', `7\t${a}\t8\t${b}\n9\t${c}\t10\t${d}`],
    ['a repeated header and a line break in a cell', `en,de\n${quoted(a)},${quoted(b)}\nen,de\n"Salt &\npepper",${d}`],
  ])('with %s give the clean pairs', async (_, text) => {
    expect(await read('a.csv', text)).toEqual(PAIRS);
  });

  test('keep a quotation that runs over several rows of TSV', async () => {
    expect(await read('a.tsv', '"Go on.\tWeiter.\nNow."\tJetzt.\n')).toEqual([
      ['"Go on.', 'Weiter.'],
      ['Now."', 'Jetzt.'],
    ]);
  });

  test('take --columns by heading or number', async () => {
    const text = 'Old,New,Mine\na,b,c';
    expect(await read('a.csv', text, { ...EN_DE, columns: { source: 'mine', target: '1' } })).toEqual([['c', 'a']]);
    await expect(read('a.csv', text, { ...EN_DE, columns: { source: 'x', target: 'y' } })).rejects.toThrow(/3 "Mine"/);
  });

  test.each([
    ['three unnamed columns', 'a,b,c\nd,e,f', /--columns/],
    ['one language beside ids', 'id,German\n1,Haus\n2,Boot', /--columns/],
    ['one column of sentences', 'Well, yes.\nThe end.\nThat is all.', /--columns/],
    ['a row with too many cells', 'en,de\n"a\nb",c\nWell, yes,Ja', /line 4: this row has 3 cells/],
    ['a quotation mark that swallows rows', 'en,de\n"a, b",c\n"d, e",f\n"g,h\n"i,j\n', /line \d: /],
  ])('with %s are refused', async (_, text, message) => {
    await expect(read('a.csv', text)).rejects.toThrow(message);
  });

  test('are written so that a spreadsheet runs no cell', () => {
    expect([...tableLines([['=1+1', '@a', -2, 'a,b']], 'csv')]).toEqual([`'=1+1,'@a,-2,"a,b"\n`]);
  });
});

test.each(['out.tmx', 'out.csv', 'out.tsv.gz', 'out'])('a corpus written as %s reads back the same', async (name) => {
  const sentence = fc.array(awkwardToken, { minLength: 1, maxLength: 4 }).map((tokens) => tokens.join(' '));
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(sentence, sentence), { minLength: 1, maxLength: 5 }), async (texts) => {
      const path = scratch()(name);
      async function* pairs() {
        yield texts.map(([source, target]) => ({ source, target, file: 'x', line: 1 }));
      }
      await writeCorpus(path, { languages: { source: 'en', target: 'de' }, files: [], pairs });
      expect(await pairsOf(path, EN_DE)).toEqual(texts);
    }),
    { numRuns: 30 },
  );
});

describe('WMT test sets', () => {
  const sgml =
    '<refset trglang="de">\n<DOC docid=a sysid="r1">\n<seg id="1"> 1 < 2 & &quot;3&quot; </seg>\n</DOC><doc docid="a" sysid="r2"><seg id=1>b</seg></doc></refset>';

  test('give each source, reference and output', async () => {
    const xml =
      '<dataset><doc id="a"><src lang="en"><p><seg id="1">x</seg></p></src><hyp system="s" lang="de"><p><seg id="1">y</seg></p></hyp></doc></dataset>';
    const path = scratch({ 'a.sgm': sgml, 'a.xml': xml });
    const texts = [...(await readWmt(path('a.sgm'))), ...(await readWmt(path('a.xml')))];
    expect(texts.map(({ role, name, segments }) => [role, name, segments])).toEqual([
      ['reference', 'r1', [{ key: 'a 1', text: '1 < 2 & "3"' }]],
      ['reference', 'r2', [{ key: 'a 1', text: 'b' }]],
      ['source', '', [{ key: 'a 1', text: 'x' }]],
      ['hypothesis', 's', [{ key: 'a 1', text: 'y' }]],
    ]);
  });

  test('give texts or an InputError when damaged', async () => {
    const path = scratch()('a.sgm');
    await fc.assert(
      fc.asyncProperty(fc.nat(sgml.length), fc.nat(30), awkwardToken, async (at, cut, added) => {
        writeFileSync(path, sgml.slice(0, at) + added + sgml.slice(at + cut));
        await readWmt(path).catch((error) => expect(error.name).toBe('InputError'));
      }),
    );
  });
});

test('--to alone is enough for a file that names only its source', async () => {
  expect(await read('a.po', 'msgid "cat"\nmsgstr "paka"\n', { to: 'sw' })).toEqual([['cat', 'paka']]);
});

test('one file of a stem is never read as both sides', async () => {
  const stem = scratch({ 'a.pt': 'Sim.\n', 'a.en': 'Yes.\n' })('a');
  await expect(pairsOf(stem, { from: 'pt-BR', to: 'pt-PT' })).rejects.toThrow(/both sides/);
});

test.each(['a.en', 'a.en.gz'])('a line-aligned %s with damaged bytes gives pairs or an InputError', async (name) => {
  const text = Buffer.from('Süß.\r\nTwo\n\nFour\n');
  const bytes = name.endsWith('.gz') ? gzipSync(text) : text;
  const path = scratch({ 'a.de': text });
  await fc.assert(
    fc.asyncProperty(fc.nat(bytes.length), fc.nat(8), fc.uint8Array({ maxLength: 4 }), async (at, cut, added) => {
      writeFileSync(path(name), Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + cut)]));
      await pairsOf(path('a'), EN_DE).catch((error) => expect(error.name).toBe('InputError'));
    }),
    { numRuns: 50 },
  );
});

test('a CoNLL-U file that is given as a corpus points to --source-trees', async () => {
  await expect(read('de.conllu', '1\tJa\tja\tINTJ\t_\t_\t0\troot\t_\t_\n', EN_DE)).rejects.toThrow('--source-trees');
});

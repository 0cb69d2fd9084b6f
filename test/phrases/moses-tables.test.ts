import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../src/core/errors.js';
import { inlineExecutor } from '../../src/core/executor.js';
import { Random } from '../../src/core/random.js';
import { FieldWriter } from '../../src/formats/moses/field-writer.js';
import { readMosesTables } from '../../src/formats/moses/table-reader.js';
import { streamMosesTables, writeMosesTables } from '../../src/formats/moses/table-writer.js';
import { buildPhraseTable } from '../../src/phrases/build-table.js';
import { planExtraction } from '../../src/phrases/instances.js';
import { rankedShares } from '../../src/phrases/ranked-shares.js';
import { CLI, twinbank } from '../support/cli.js';
import { scratch } from '../support/files.js';
import { awkwardToken } from '../support/text.js';
import { entriesOf, inputsOf, randomSamples, sample } from './fixtures.js';

const PHRASES =
  'das Haus ||| the house ||| 0.5 1e-05 1 2.5E-1 ||| 0-0 1-1 ||| 2 1 1 ||| |||\ndas ||| the ||| 1 0 1 1\n';
const REORDERING = 'das Haus ||| the house ||| 0.6 0.2 0.2 0.2 0.2 0.6\n';
const logs = (...values: number[]) => values.map((value) => expect.closeTo(Math.log(value), 5));

async function read(phrases: string, reordering = REORDERING) {
  const path = scratch({ phrases, reordering });
  return entriesOf(await readMosesTables({ phrases: path('phrases'), reordering: path('reordering') }));
}

test('tables round-trip with reserved text, in byte order', () =>
  fc.assert(
    fc.asyncProperty(
      randomSamples(2, fc.oneof(awkwardToken, fc.constantFrom('a', '\ufb01', '~', '𝄞'))),
      async (samples) => {
        const table = await buildPhraseTable(
          inputsOf(samples.slice(0, 8)),
          { reordering: 'word', everyWord: true },
          inlineExecutor,
        );
        const path = scratch();
        const files = { phrases: path('phrases'), reordering: path('reordering.gz') };
        await writeMosesTables(table, files, inlineExecutor);
        const lines = readFileSync(files.phrases, 'latin1').split('\n').slice(0, -1);
        expect(lines).toEqual(lines.toSorted());
        const [written, again] = [entriesOf(table), entriesOf(await readMosesTables(files))];
        expect([...again.keys()].sort()).toEqual([...written.keys()].sort());
        const facts = ({ links, count, phraseCounts }) => [links.toSorted(), count, phraseCounts];
        expect([...written.keys()].map((key) => facts(again.get(key)))).toEqual([...written.values()].map(facts));
        const scores = (pair) => [...pair.scores, ...pair.reordering];
        const gaps = [...written].flatMap(([key, pair]) =>
          scores(pair).map((score, at) => Math.abs(score - scores(again.get(key))[at])),
        );
        expect(Math.max(...gaps)).toBeLessThan(2e-5);
      },
    ),
    { numRuns: 20 },
  ));

test.each(['phrases', 'reordering'])('when the %s file cannot be written, neither table is left', async (taken) => {
  const path = scratch({ [taken]: 'my own notes' });
  const table = await buildPhraseTable(
    inputsOf([sample('Haus', 'house', '0-0')]),
    { reordering: 'word' },
    inlineExecutor,
  );
  // A table that never ends, as a large one has not when the first file is refused.
  const endless = {
    async *map(task, shared, shards) {
      for (const run = task.prepare(shared); ; await setImmediate()) yield run(shards[0]);
    },
  };
  const files = { phrases: path('phrases'), reordering: path('reordering') };
  await expect(writeMosesTables(table, files, endless)).rejects.toThrow(/left alone/);
  expect(readdirSync(path())).toEqual([taken]);
});

async function expectStreamedAsBuilt(inputs, options) {
  const path = scratch();
  const filesOf = (name) => ({ phrases: path(name), reordering: path(`${name}.reordering`) });
  const [built, streamed] = [filesOf('built'), filesOf('streamed')];
  const table = await buildPhraseTable(inputs, options, inlineExecutor);
  await writeMosesTables(table, built, inlineExecutor);
  expect(await streamMosesTables(inputs, options, streamed, inlineExecutor)).toBe(table.counts.length);
  for (const kind of ['phrases', 'reordering']) {
    expect(readFileSync(streamed[kind], 'latin1')).toBe(readFileSync(built[kind], 'latin1'));
  }
}

test('tables that are written as they are scored have the bytes of a finished table', async () => {
  await fc.assert(
    fc.asyncProperty(randomSamples(2, awkwardToken), fc.boolean(), (samples, compact) =>
      expectStreamedAsBuilt(inputsOf(samples), { reordering: 'word', everyWord: true, compact }),
    ),
    { numRuns: 15 },
  );
});

test.each([{}, { maxTargets: 2, maxSingletonLength: 1, everyWord: true }, { maxLength: 1 }])(
  'so do they when a word is common enough for its phrases to be shared out: %o',
  async (options) => {
    const random = new Random(1);
    // The last two sort after the separator of the fields.
    const others = ['b', 'c', 'd', 'e', '~', 'é'];
    const words = () => Array.from({ length: 6 }, () => (random.below(3) ? 'a' : others[random.below(6)])).join(' ');
    const links = () => [0, 1, 2, 3, 4, 5].flatMap((at) => (random.below(5) ? [`${at}-${at}`] : [])).join(' ');
    const inputs = inputsOf(Array.from({ length: 6000 }, () => sample(words(), words(), links())));
    const shares = rankedShares(planExtraction(inputs, {}), Uint32Array.of(0, 1, 2, 3, 5, 6, 7, 4));
    expect(shares.filter(({ only }) => only).length).toBeGreaterThan(2);
    await expectStreamedAsBuilt(inputs, { reordering: 'word', maxLength: 3, ...options });
  },
);

test('scores are printed as C prints them, also from the cache', () => {
  const expected = '1 0.5 0.333333 0.000123457 1e-05 3.72008e-44 2.71828 120 999999 1e+06 0.1 0.5';
  const writer = new FieldWriter();
  for (const text of expected.split(' ')) writer.scores([[Math.log(Number(text))]], 0, 1);
  writer.endLine();
  expect(Buffer.from(writer.take()[0].bytes).toString()).toBe(`${expected}\n`);
});

test('a table may be unsorted and bare, and a pair with no reordering entry scores 0', async () => {
  const entries = await read(PHRASES);
  expect(entries.get('das Haus = the house')).toMatchObject({
    scores: logs(0.5, 1e-5, 1, 0.25),
    reordering: logs(0.6, 0.2, 0.2, 0.2, 0.2, 0.6),
    phraseCounts: { source: 1, target: 2 },
  });
  expect(entries.get('das = the')).toMatchObject({
    scores: [0, -100, 0, 0],
    reordering: [0, 0, 0, 0, 0, 0],
    links: [],
  });
  expect(await read(`\ufeff${PHRASES.replaceAll('\n', '\r\n\r\n').replaceAll(' ', ' \t')}`)).toEqual(entries);
});

test.each([
  ['a ||| b', /line 1: a line must read/],
  ['a ||| b ||| 1 1 1\nc ||| d ||| 1 1', /line 2: there are 2 scores here, but 3 above/],
  ['a ||| b ||| -0.5', /"-0.5" is not a probability/],
  ['a ||| b ||| 0,5', /"0,5" is not a probability/],
  ['a ||| b ||| 1 ||| 0-1', /links that fit the pair/],
  ['\n', /is empty/],
])('refuses %j', (text, message) => expect(read(text)).rejects.toThrow(message));

test('refuses a reordering table of another model', () =>
  expect(read(PHRASES, 'das ||| the ||| 0.5 0.3 0.2')).rejects.toThrow(/reordering, line 1: .*six scores/));

test('a damaged table gives finite scores or a clear error', () => {
  const damaged = (text: string) =>
    fc
      .tuple(fc.nat(text.length), fc.nat(5), fc.constantFrom('', '|||', ' ', 'e-', '-', '.', '9e999', '\n', 'x', '\0'))
      .map(([at, cut, insert]) => text.slice(0, at) + insert + text.slice(at + cut));
  return fc.assert(
    fc.asyncProperty(damaged(PHRASES), fc.oneof(fc.constant(REORDERING), damaged(REORDERING)), (phrases, reordering) =>
      read(phrases, reordering).then(
        (entries) => [...entries.values()].every((pair) => [...pair.scores, ...pair.reordering].every(Number.isFinite)),
        (error) => error instanceof InputError,
      ),
    ),
  );
});

test('the command writes the same bytes on any number of threads, and the instances on request', () => {
  const lines = (line: (n: number) => string) => Array.from({ length: 9000 }, (_, n) => `${line(n)}\n`).join('');
  const path = scratch({
    'big.de': lines((n) => `a${n % 50} b${n % 31} c${n % 17}`),
    'big.en': lines((n) => `x${n % 50} z${n % 17} y${n % 31}`),
    'big.links': lines(() => '0-0 1-2 2-1'),
    'small.de': 'Haus\n',
    'small.en': 'the house\n',
    'small.links': '0-1\n',
  });
  const run = (stem: string, ...flags: string[]) =>
    twinbank(['phrases', stem, '--from', 'de', '--to', 'en', '--word-links', `${stem}.links`, ...flags], {
      cwd: path(),
    }).stdout;
  const table = run('big', '--threads', '1', '--smoothing', 'kneser-ney');
  expect(table).toMatch(/^a0 b0 c0 \|\|\| x0 z0 y0 \|\|\| /);
  expect(run('big', '--threads', '2', '--smoothing', 'kneser-ney') === table).toBe(true);
  expect(JSON.parse(run('small', '--extract', 'found', '--json')).pc).toMatchObject({ tokens: 1 });
  expect(['found', 'found.inv', 'found.o'].map((name) => readFileSync(path(name), 'utf8'))).toEqual([
    'Haus ||| house ||| 0-0\nHaus ||| the house ||| 0-1\n',
    'house ||| Haus ||| 0-0\nthe house ||| Haus ||| 1-0\n',
    'Haus ||| house ||| other mono\nHaus ||| the house ||| mono mono\n',
  ]);
});

/** Enough text that its table fills a pipe. */
function longTable() {
  const random = new Random(2);
  const line = () => `${Array.from({ length: 12 }, () => `w${random.below(500)}`).join(' ')}\n`;
  const text = () => Array.from({ length: 300 }, line).join('');
  const links = `${Array.from({ length: 12 }, (_, at) => `${at}-${at}`).join(' ')}\n`.repeat(300);
  const path = scratch({ 'c.de': text(), 'c.en': text(), links });
  const args = ['phrases', path('c'), '--from', 'de', '--to', 'en', '--tokenized', '--word-links', path('links')];
  return { path, args: [...args, '--reordering-table', path('reordering')] };
}

test('the reordering table is finished even if the reader of the phrase table leaves', async () => {
  const { path, args } = longTable();
  const lines = twinbank(args).stdout.split('\n').length;
  rmSync(path('reordering'));
  const child = spawn(process.execPath, [CLI, ...args], { stdio: ['ignore', 'pipe', 'ignore'] });
  child.stdout.once('data', () => child.stdout.destroy());
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(readFileSync(path('reordering'), 'utf8').split('\n').length).toBe(lines);
});

test('two results may not share a name', () => {
  const { path, args } = longTable();
  expect(twinbank([...args, '--out', path('reordering')])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('two results would go to'),
  });
});

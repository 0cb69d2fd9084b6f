import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CLI, twinbank } from '../support/cli.js';
import { folderChecksums, scratch } from '../support/files.js';

const FILES = {
  'c.de': 'Die Suppe ist heiß.\nDas Brot ist süß.\n',
  'c.en': `The soup is hot.\nThe bread is sweet.\n`,
  'c.tsv': 'de\ten\nDie Suppe ist heiß.\tThe soup is hot.\n',
  links: '0-0 1-1\n0-0 1-1\n',
};
const PAIR = '--from de --to en';

/** A folder with a small corpus, and a shell in it that knows `twinbank`. */
function workplace(files: Record<string, string> = {}) {
  const path = scratch({ ...FILES, ...files });
  const shell = (script: string) =>
    spawnSync('sh', ['-c', `twinbank() { "$0" "$CLI" "$@" --threads 1; }; ${script}`, process.execPath], {
      cwd: path(),
      env: { ...process.env, CLI },
      encoding: 'utf8',
    });
  return { path, shell, read: (name: string) => readFileSync(path(name), 'utf8') };
}

describe.skipIf(process.platform === 'win32')('in a shell', () => {
  test.each([
    ['check c.tsv --out c.tsv', /c\.tsv: this file is being read/],
    [`terms c ${PAIR} --out c.en`, /c\.en: this file is being read/],
    ['check c --from deu --to eng --out c.en --force', /c\.en: this file is being read/],
    ['tokenize --lang de --out c.de --force < c.de', /c\.de: this file is being read/],
    ['tokenize --lang de c.de >> c.de', /standard output: this file is being read/],
    [`check c ${PAIR} --clean c --force`, /c\.de: this file is being read/],
    [`check c ${PAIR} --clean e.tsv --out e.tsv`, /two results/],
    [`check c ${PAIR} --clean e --out e.en`, /two results/],
    [`phrases c ${PAIR} --extract x --out x.inv`, /two results/],
    [`align-words c ${PAIR} --save x --out ./x`, /two results/],
    [`align-words c ${PAIR} --save x --lexicon lex --evaluate c.tsv`, /c\.tsv/],
    [`check c ${PAIR} --clean e --out missing/report`, /missing\/report: no such file/],
    ['lm train c.en --format binary --out parser.twb --force', /is a twinbank parser model/],
    [`tokenize --lang de c.de --out ${'n'.repeat(300)}`, /longer than the file system allows/],
  ])('%s is refused, and changes nothing', (command, message) => {
    const { path, shell } = workplace();
    if (command.includes('parser.twb')) cpSync(new URL('../../models/de.twb', import.meta.url), path('parser.twb'));
    const before = folderChecksums(path());
    const { status, stderr } = shell(`twinbank ${command}`);
    expect([status === 0, stderr]).toEqual([false, expect.stringMatching(message)]);
    expect(folderChecksums(path())).toEqual(before);
  });

  test('no file of a folder that is read can be an output, nor a table that moses.ini names', () => {
    const { path, shell } = workplace();
    shell(`twinbank train c ${PAIR} --recipe moses --out model && twinbank export model --out moses`);
    const before = folderChecksums(path());
    for (const command of [
      'translate model c.de --out model/corrections.jsonl',
      'translate moses/moses.ini c.de --out moses/phrase-table',
      'export moses/moses.ini --out moses',
    ]) {
      expect(shell(`twinbank ${command} --force`).stderr).toContain('is being read');
    }
    expect(folderChecksums(path())).toEqual(before);
  });

  test('an output may have the name of the stem that is read', () => {
    const { shell, read } = workplace();
    expect([shell(`twinbank check c ${PAIR} --out c`).status, read('c')]).toEqual([
      0,
      expect.stringMatching(/^Checked 2/),
    ]);
  });

  test('--force is the way on when the notes cannot be kept', () => {
    const { shell, read } = workplace();
    const run = (rest: string) =>
      shell(`export XDG_CACHE_HOME="$PWD/links"; twinbank tokenize --lang de --out out ${rest}`);
    expect(run('c.de').status).toBe(0);
    expect(run('c.en').stderr).toContain('--force');
    expect([run('c.en --force').status, read('out')]).toEqual([0, expect.stringContaining('soup')]);
  });

  test('a link to a pipe, and standard output by name, are written through', () => {
    const { path, shell, read } = workplace({ log: 'before\n' });
    const tokens = 'The soup is hot .\nThe bread is sweet .\n';
    const write = 'twinbank tokenize --lang en c.en --out';
    shell(`mkfifo pipe; ln -s pipe link; cat pipe > got & ${write} link; wait; ${write} /dev/stdout >> log`);
    expect([read('got'), read('log'), lstatSync(path('link')).isSymbolicLink()]).toEqual([
      tokens,
      `before\n${tokens}`,
      true,
    ]);
  });

  test("a write that fails in the second of a corpus's files leaves both as they were", () => {
    const { path, shell } = workplace({ 'big.de': 'Ja.\n', 'big.en': `${'Yes '.repeat(2000)}\n` });
    shell(`twinbank check c ${PAIR} --clean e`);
    const before = folderChecksums(path());
    expect(shell(`ulimit -f 4; twinbank check big ${PAIR} --clean e --keep all`).stderr).toMatch(
      /e\.en: .*past the size/,
    );
    expect(folderChecksums(path())).toEqual(before);
  });

  test('a binary model is zipped under a .gz name, loads, and may be replaced by its ARPA form', () => {
    const { path, shell } = workplace();
    const opening = () => gunzipSync(readFileSync(path('lm.gz'))).toString('latin1', 0, 6);
    const scores = shell('twinbank lm train c.en --format binary --out lm.gz && twinbank lm score lm.gz c.en');
    expect([scores.status, opening()]).toEqual([0, 'TWINBA']);
    expect([shell('twinbank lm train c.en --out lm.gz').status, opening()]).toEqual([0, '\\data\\']);
  });

  test('a new CSV file has a byte-order mark, and standard output has none', () => {
    const { shell, read } = workplace();
    const terms = `twinbank terms c ${PAIR} --no-parser de,en --min-count 1`;
    const { stdout } = shell(`${terms} --out terms.csv; twinbank check c ${PAIR} --clean e.csv --out report; ${terms}`);
    expect([stdout.slice(0, 5), read('terms.csv'), read('e.csv').slice(0, 6)]).toEqual([
      'de,en',
      `\ufeff${stdout}`,
      '\ufeffde,en',
    ]);
  });

  test('with --tokenized, a bar and its entity stay distinct, and escaped text stays as it is', () => {
    const sources = (text: string) => {
      const { shell } = workplace({ 'c.de': text, 'c.en': 'bar\nbar\n', links: '0-0\n0-0\n' });
      return shell(`twinbank phrases c ${PAIR} --tokenized --word-links links`).stdout.match(/^\S+/gm);
    };
    expect(sources('|\n&#124;\n')).toEqual(['&#124;', '&amp;#124;']);
    expect(sources('&amp;#124;\n&#124;\n')).toEqual(['&#124;', '&amp;#124;']);
  });
});

/** Starts Node with an input that never ends, and waits until it has made its first file. */
async function started(folder: string, args: string[]) {
  const child = spawn(process.execPath, args, { cwd: folder });
  onTestFinished(() => void child.kill('SIGKILL'));
  await expect.poll(() => readdirSync(folder).length, { timeout: 20_000 }).toBe(1);
  return child;
}

describe.skipIf(process.platform === 'win32')('a run under way', () => {
  const binary = ['lm', 'train', '--format', 'binary', '--threads', '1', '--out', 'lm'];

  test('keeps a second run away from its output, even one with --force', async () => {
    const path = scratch();
    const first = await started(path(), [CLI, ...binary]);
    const second = twinbank([...binary, '--force'], { cwd: path(), input: 'second\n' });
    expect([second.status, second.stderr]).toEqual([1, expect.stringContaining('another twinbank run')]);
    first.stdin.end('first\n');
    expect([await once(first, 'exit'), readdirSync(path())]).toEqual([[0, null], ['lm']]);
  });

  test.each(['SIGINT', 'SIGTERM', 'SIGHUP'] as const)('leaves nothing after %s', async (signal) => {
    const path = scratch();
    const child = await started(path(), [CLI, ...binary]);
    child.kill(signal);
    expect([await once(child, 'exit'), readdirSync(path())]).toEqual([[null, signal], []]);
  });

  test('hears Ctrl-C in the middle of long work on the main thread', async () => {
    const treebank = scratch({ trees: '(S (NP (N soup)) (VP (V boils)))\n'.repeat(2000) })('trees');
    const path = scratch();
    const child = await started(path(), [CLI, 'parser', 'train', treebank, '--epochs', '1000', '--out', 'parser']);
    await new Promise((resolve) => child.stderr.on('data', (text) => /Training on/.test(text) && resolve(text)));
    child.kill('SIGINT');
    expect([await once(child, 'exit'), readdirSync(path())]).toEqual([[null, 'SIGINT'], []]);
  });

  test('is tidied up after SIGKILL by the next run', async () => {
    const path = scratch();
    const child = await started(path(), [CLI, ...binary]);
    child.kill('SIGKILL');
    await once(child, 'exit');
    expect([twinbank(binary, { cwd: path(), input: 'again\n' }).status, readdirSync(path())]).toEqual([0, ['lm']]);
  });

  test("leaves a signal to the library user's own handler", async () => {
    const path = scratch();
    const program = `
      const { writeTextFile } = await import(process.argv[1]);
      const stopped = new Promise((resolve) => process.once('SIGTERM', resolve));
      process.stdin.resume();
      await writeTextFile('out', (async function* () { yield await stopped; })());
      process.exit(0);`;
    const module = fileURLToPath(new URL('../../dist/io/text-output.js', import.meta.url));
    const child = await started(path(), ['--input-type=module', '--eval', program, module]);
    child.kill('SIGTERM');
    expect([await once(child, 'exit'), existsSync(path('out'))]).toEqual([[0, null], true]);
  });
});

test('the bundled command reads a table with quoted cells', () => {
  const table = scratch({ 'a.csv': 'en,tr\n"good, big",iyi\n' })('a.csv');
  expect(twinbank(['check', table])).toMatchObject({ status: 0, stderr: expect.not.stringContaining('bug') });
});

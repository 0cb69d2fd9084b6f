// Learning into a folder: by the command, by HTTP, and by both at once.
import { execFile } from 'node:child_process';
import { cpSync, existsSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { learn, loadModel, Translator, train, withRuntime } from '../../src/index.js';
import { CLI, twinbank } from '../support/cli.js';
import { scratch } from '../support/files.js';
import { startServer } from '../support/server.js';

const CORPUS = 'Das Brot ist frisch. ||| The bread is fresh.\nDie Milch ist kalt. ||| The milk is cold.\n';
const PAIR = { source: 'Der Quirl ist kalt.', target: 'The whisk is cold.' };
const line = ({ source, target }: typeof PAIR) => `${source} ||| ${target}\n`;

async function trainInto(path: (name: string) => string) {
  const request = { inputs: [path('corpus.txt')], from: 'de', to: 'en', out: path('model'), treebank: false as const };
  return withRuntime({ threads: 1 }, (runtime) => train(request, runtime));
}

async function folderWith(files: Record<string, string> = {}) {
  const path = scratch({ 'corpus.txt': CORPUS, 'pair.txt': line(PAIR), ...files });
  await trainInto(path);
  return path;
}

const translated = async (model: string, text: string) => new Translator(await loadModel(model)).translate(text);

test('the command learns and forgets, and --memory lasts for one run', async () => {
  const path = await folderWith({ 'bad.txt': 'Nimm %s ||| Take it\n' });
  const run = (...args: string[]) =>
    twinbank([...args, '--threads', '1'], { cwd: path(), input: 'Der Quirl ist frisch.\n' });
  expect(run('translate', 'model', '--memory', 'pair.txt').stdout).toBe('The whisk is fresh.\n');
  expect(run('learn', 'model', 'bad.txt')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/bad.txt, line 1: .*lacks %s/),
  });
  expect(existsSync(path('model/learnt.jsonl'))).toBe(false);
  expect(run('learn', 'model', 'pair.txt').stdout).toBe('Learnt 1 pair.\n');
  expect(JSON.parse(run('translate', 'model', '--json').stdout)).toMatchObject({
    translation: 'The whisk is fresh.',
    match: { ...PAIR, similarity: 71 },
  });
  expect(run('learn', 'model', 'pair.txt', '--forget').stdout).toBe('Forgot 1 pair.\n');
  expect((await translated(path('model'), PAIR.source)).translation).not.toContain('whisk');
  expect(run('learn', 'model', 'corpus.txt', '--forget')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('retrain'),
  });
});

test('retraining takes in what was learnt, and leaves out what was forgotten', async () => {
  const path = await folderWith();
  const request = { model: path('model'), inputs: [path('pair.txt')] };
  await learn(request);
  expect((await trainInto(path)).pairs).toBe(3);
  expect((await translated(path('model'), PAIR.source)).translation).toBe(PAIR.target);
  expect(await learn({ ...request, forget: true })).toEqual({ changed: 1, skipped: 0, trained: 1 });
  expect((await trainInto(path)).pairs).toBe(2);
});

test('every thread uses a pair at once, whoever taught it, and a kill loses none', async () => {
  const path = await folderWith();
  const server = await startServer(path('model'), '--threads', '2');
  const translate = async (text: string) => (await server.call('POST', 'translate', { text })).body.translation;
  const pairs = Array.from({ length: 20 }, (_, at) => ({ source: `Topf ${at}`, target: `Pot number ${at}` }));
  try {
    const command = promisify(execFile)(process.execPath, [CLI, 'learn', path('model'), path('pair.txt')]);
    const answers = pairs.map(async (pair) => [
      (await server.call('POST', 'learn', pair)).status,
      await translate(pair.source),
    ]);
    expect(await Promise.all(answers)).toEqual(pairs.map(({ target }) => [200, target]));
    await command;
    expect(await translate(PAIR.source)).toBe(PAIR.target);

    const statusOf = async (method: string, pair: object) => (await server.call(method, 'learn', pair)).status;
    expect(await statusOf('POST', { source: 'Topf 1', target: '' })).toBe(422);
    expect(await statusOf('POST', { source: 'Topf 1' })).toBe(400);
    expect([await statusOf('DELETE', PAIR), await statusOf('DELETE', PAIR)]).toEqual([200, 404]);
    expect(await statusOf('DELETE', { source: 'Die Milch ist kalt.', target: 'The milk is cold.' })).toBe(409);
    expect(await translate(PAIR.source)).not.toContain('whisk');
  } finally {
    await server.kill();
  }
  expect((await loadModel(path('model'))).learnt?.map(({ target }) => target).sort()).toEqual(
    pairs.map(({ target }) => target).sort(),
  );
});

test('a running server follows when the log is deleted', async () => {
  const path = await folderWith();
  const server = await startServer(path('model'));
  const translate = async () => (await server.call('POST', 'translate', { text: PAIR.source })).body.translation;
  try {
    await server.call('POST', 'learn', PAIR);
    expect(await translate()).toBe(PAIR.target);
    rmSync(path('model/learnt.jsonl'));
    expect(await translate()).not.toContain('whisk');
  } finally {
    await server.kill();
  }
});

test('a format 1 folder learns, finds near matches, and says what retraining would add', async () => {
  const path = scratch({ 'pair.txt': line(PAIR) });
  cpSync(fileURLToPath(new URL('../fixtures/format-1/model', import.meta.url)), path('model'), { recursive: true });
  expect((await translated(path('model'), 'Die Suppe ist sehr heiß.')).match?.source).toBe('Die Suppe ist heiß.');
  const notes: string[] = [];
  const reporter = { progress() {}, warn() {}, note: (message: string) => notes.push(message) };
  await learn({ model: path('model'), inputs: [path('pair.txt')] }, { reporter });
  expect(notes.join()).toContain('Retrain');
  expect((await translated(path('model'), 'Wo ist der Quirl?')).translation).toContain('whisk');
});

test('a trained pair with swapped placeholders is not drafted', async () => {
  const path = await folderWith({ 'corpus.txt': `${CORPUS}Gib %s in Topf %d ||| Pot %d gets %s\n` });
  for (const text of ['Gib %s in Topf %d', 'Gib %s in Topf %d Milch'])
    expect((await translated(path('model'), text)).translation).toMatch(/%s.*%d|%2\$d.*%1\$s/);
});

test('a pair with no context is forgotten in every context, and one with a context only there', async () => {
  // A msgid is in English.
  const entry = (context: string) => `msgctxt "${context}"\nmsgid "${PAIR.target}"\nmsgstr "${PAIR.source}"\n\n`;
  const path = await folderWith({ 'all.po': ['a', 'b', 'c'].map(entry).join(''), 'one.po': entry('a') });
  const contextsAfter = async (name: string, forget: boolean) => {
    await learn({ model: path('model'), inputs: [path(name)], forget });
    return (await loadModel(path('model'))).learnt?.map(({ context }) => context) ?? [];
  };
  expect(await contextsAfter('all.po', false)).toEqual(['a', 'b', 'c']);
  expect(await contextsAfter('one.po', true)).toEqual(['b', 'c']);
  expect(new Translator(await loadModel(path('model'))).forget({ ...PAIR, context: '' })).toBe(false);
  expect(await contextsAfter('pair.txt', true)).toEqual([]);
});

test('a file that is the wrong way round is refused, or warned of if only one side shows it', async () => {
  const path = await folderWith({
    'both.tsv': 'The milk is fresh.\tDie Milch ist frisch.\n',
    'one.tsv': 'fresh milk\tFrischmilch\n',
  });
  const warnings: string[] = [];
  const reporter = { progress() {}, note() {}, warn: (message: string) => warnings.push(message) };
  const teach = (name: string) => learn({ model: path('model'), inputs: [path('pair.txt'), path(name)] }, { reporter });
  await expect(teach('both.tsv')).rejects.toThrow('both.tsv: the sources look like en');
  expect(existsSync(path('model/learnt.jsonl'))).toBe(false);
  await teach('one.tsv');
  expect(warnings).toEqual([expect.stringContaining('one.tsv: the sources look like en')]);
});

import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withOutputs } from '../../src/io/output/output-step.js';
import { readLines } from '../../src/io/text-input.js';
import { writeTextFile } from '../../src/io/text-output.js';
import { openRuntime } from '../../src/runtime/runtime.js';
import { loadPart, openFolder } from '../../src/store/folder.js';
import { type FolderJob, writeFolder } from '../../src/store/folder-writer.js';
import { folderChecksums, scratch } from '../support/files.js';

const FORMAT = { kind: 'numbers', version: 1 };
const runtime = openRuntime({ threads: 1 });
function contents(job: FolderJob, value: number, files = {}) {
  job.store(FORMAT, Int32Array.of(value));
  return { languages: { source: 'de', target: 'en' }, facts: {}, files };
}
const write = (path: string, value: number, files = {}) =>
  writeFolder(path, 'model', runtime, async (job) => contents(job, value, files));
const read = async (path: string) => (await loadPart<Int32Array>(await openFolder(path), FORMAT))[0];

test("a rebuild replaces twinbank's files and keeps the user's", async () => {
  const path = scratch();
  await write(path(), 1, { 'sub/old.txt': 'old' });
  writeFileSync(path('notes.txt'), 'mine');
  await write(path(), 2);
  expect(await read(path())).toBe(2);
  expect(readdirSync(path()).filter((name) => name.endsWith('.twb'))).toHaveLength(1);
  expect(existsSync(path('sub/old.txt'))).toBe(false);
  await expect(write(path(), 3, { 'notes.txt': 'ours' })).rejects.toThrow(/did not write/);
  expect([await read(path()), readFileSync(path('notes.txt'), 'utf8')]).toEqual([2, 'mine']);
});

test("a folder of the user's, a file, and a folder of another kind are refused untouched", async () => {
  const path = scratch({ 'mine/thesis.tex': 'text' });
  await expect(write(path('mine'), 1)).rejects.toThrow(/did not write/);
  await expect(write(path('mine/thesis.tex'), 1)).rejects.toThrow(/a folder is needed/);
  expect(readdirSync(path('mine'))).toEqual(['thesis.tex']);
  await write(path('model'), 1);
  await expect(writeFolder(path('model'), 'treebank', runtime, async (job) => contents(job, 2))).rejects.toThrow(
    /model folder/,
  );
});

test('a rerun reuses the finished stages whose inputs are unchanged, and no others', async () => {
  const path = scratch()('model');
  await write(path, 1);
  const computed: string[] = [];
  const build = (second: number, fails: boolean) => async (job: FolderJob) => {
    for (const [name, input] of [
      ['first', 1],
      ['second', second],
    ] as const) {
      await job.stage(name, Int32Array.of(input), () => computed.push(`${name} ${input}`));
    }
    if (fails) throw new Error('stopped');
    return contents(job, second);
  };
  await expect(writeFolder(path, 'model', runtime, build(2, true))).rejects.toThrow('stopped');
  expect(await read(path)).toBe(1);
  await writeFolder(path, 'model', runtime, build(3, false));
  expect([computed, await read(path)]).toEqual([['first 1', 'second 2', 'second 3'], 3]);
});

test('a part that is stored early appears only with the rest of its build', async () => {
  const path = scratch()('model');
  await write(path, 1);
  const early = { kind: 'early numbers', version: 1 };
  const build = (fails: boolean) => async (job: FolderJob) => {
    job.store(early, Int32Array.of(7));
    if (fails) throw new Error('stopped');
    return contents(job, 2);
  };
  await expect(writeFolder(path, 'model', runtime, build(true))).rejects.toThrow('stopped');
  expect(Object.keys((await openFolder(path)).parts)).toEqual(['numbers']);
  await writeFolder(path, 'model', runtime, build(false));
  expect([await read(path), ...(await loadPart<Int32Array>(await openFolder(path), early))]).toEqual([2, 7]);
  expect(readdirSync(path)).toHaveLength(3);
});

test('a run that fails before its first stage leaves no folder', async () => {
  const path = scratch()('models');
  await expect(
    writeFolder(`${path}/de-en`, 'model', runtime, () => Promise.reject(new Error('bad input'))),
  ).rejects.toThrow('bad');
  expect(existsSync(path)).toBe(false);
});

test('a second run on a busy folder is refused', async () => {
  const path = scratch()('model');
  await writeFolder(path, 'model', runtime, async (job) => {
    await expect(write(path, 2)).rejects.toThrow(/another twinbank run/);
    return contents(job, 1);
  });
  expect(await read(path)).toBe(1);
});

test("a stale lock with this run's own process id blocks nothing; one from another host is named", async () => {
  const path = scratch({
    [`here/twinbank-${process.pid}-0123abcd@${encodeURIComponent(hostname())}.lock`]: '',
    'there/twinbank-1-0123abcd@elsewhere.lock': '',
  });
  await write(path('here'), 1);
  expect(readdirSync(path('here'))).toHaveLength(2);
  await expect(write(path('there'), 1)).rejects.toThrow(/delete .*@elsewhere\.lock/);
});

test.skipIf(process.platform === 'win32')('a rebuild keeps private files private', async () => {
  const path = scratch();
  await write(path(), 1, { 'a.txt': 'old' });
  for (const name of readdirSync(path())) chmodSync(path(name), 0o600);
  await write(path(), 2, { 'a.txt': 'new' });
  expect(readdirSync(path()).map((name) => statSync(path(name)).mode & 0o777)).toEqual([0o600, 0o600, 0o600]);
});

test('a rebuild spares a result that another run is writing in the folder', async () => {
  const path = scratch();
  await write(path(), 1);
  await withOutputs({}, async () => {
    await writeTextFile(path('draft.txt'), 'draft');
    await write(path(), 2);
  });
  expect(readFileSync(path('draft.txt'), 'utf8')).toBe('draft');
});

test('a rebuild spares a plain file that was edited, is being read, or is saved meanwhile', async () => {
  const path = scratch();
  await write(path(), 1, { 'a.txt': 'old' });
  const forced = (during: () => unknown) =>
    withOutputs({ force: true }, () =>
      writeFolder(path(), 'model', runtime, async (job) => {
        await during();
        return contents(job, 2, { 'a.txt': 'new' });
      }),
    );
  await expect(forced(() => readLines(path('a.txt')))).rejects.toThrow(/a\.txt: this file is being read/);
  await expect(forced(() => writeFileSync(path('a.txt'), 'edited'))).rejects.toThrow(/a\.txt: this file was saved/);
  await expect(write(path(), 2)).rejects.toThrow(/a\.txt: this file has been edited.*--force/);
  expect([await read(path()), readFileSync(path('a.txt'), 'utf8')]).toEqual([1, 'edited']);
  await forced(() => openFolder(path()));
  expect([await read(path()), readFileSync(path('a.txt'), 'utf8')]).toEqual([2, 'new']);
});

test('a copy opens; an altered or newer manifest is refused by name', async () => {
  const path = scratch();
  await write(path('a'), 5);
  cpSync(path('a'), path('b'), { recursive: true });
  expect(await read(path('b'))).toBe(5);
  const text = readFileSync(path('b/twinbank.json'), 'utf8');
  for (const [changed, message] of [
    [text.replace('"de"', '"fr"'), /twinbank\.json: .*altered/],
    [text.slice(0, 40), /twinbank\.json: .*damaged/],
    [text.replace('"format": 2', '"format": 9'), /newer format 9/],
  ] as const) {
    writeFileSync(path('b/twinbank.json'), changed);
    await expect(read(path('b'))).rejects.toThrow(message);
  }
});

test('a folder that a file manager has looked at still counts as empty', async () => {
  const path = scratch({ '.DS_Store': 'view' });
  await write(path(), 1);
  expect([await read(path()), readFileSync(path('.DS_Store'), 'utf8')]).toEqual([1, 'view']);
});

test('a damaged manifest gives the same model or an InputError', async () => {
  const path = scratch();
  await write(path(), 1);
  const text = readFileSync(path('twinbank.json'), 'utf8');
  const patch = fc.constantFrom('', 'null', '"', '{', '[]', '9', ' ');
  await fc.assert(
    fc.asyncProperty(fc.nat(text.length), fc.nat(text.length), patch, async (at, cut, added) => {
      writeFileSync(path('twinbank.json'), text.slice(0, at) + added + text.slice(at + cut));
      expect([1, 'InputError']).toContain(await read(path()).catch((error) => error.name));
    }),
  );
});

test('a disk that fills during the last writes leaves the earlier build, and a rerun leaves nothing over', async () => {
  const path = scratch();
  await write(path('model'), 1, { 'b.txt': 'old' });
  function* filling() {
    yield 'half';
    throw Object.assign(new Error('no space'), { code: 'ENOSPC', syscall: 'write' });
  }
  await expect(write(path('model'), 2, { 'b.txt': 'new', 'a.txt': filling() })).rejects.toThrow(/disk is full/);
  expect([await read(path('model')), readFileSync(path('model/b.txt'), 'utf8')]).toEqual([1, 'old']);
  for (const name of ['model', 'unbroken']) await write(path(name), 2, { 'a.txt': 'whole' });
  expect(folderChecksums(path('model'))).toEqual(folderChecksums(path('unbroken')));
});

import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { hostname } from 'node:os';
import { PassThrough } from 'node:stream';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { withOutputs } from '../../src/io/output/output-step.js';
import { readLines } from '../../src/io/text-input.js';
import { writeTextFile, writeTextFiles } from '../../src/io/text-output.js';
import { writeContainerFile } from '../../src/store/container.js';
import { folderChecksums, scratch } from '../support/files.js';

const { renameSync, linkSync } = fs;

/** Stands in for a file system that misbehaves, also for modules that import by name. */
function replaceInFs(functions: Partial<typeof fs>) {
  Object.assign(fs, functions);
  syncBuiltinESMExports();
}

afterEach(() => {
  replaceInFs({ renameSync, linkSync });
  vi.unstubAllEnvs();
});

const posixTest = test.skipIf(process.platform === 'win32');
const read = (path: string) => fs.readFileSync(path, 'utf8');
const forced = (job: () => Promise<unknown>) => withOutputs({ force: true }, job);
const failWith = (code: string) => () => {
  throw Object.assign(new Error(code), { code });
};

posixTest.each(['in', './sub/../in', 'soft', 'hard'])(
  'an input is not written to as %s, in either order',
  async (name) => {
    const path = scratch({ in: 'mine\n', 'sub/x': '' });
    fs.symlinkSync('in', path('soft'));
    fs.linkSync(path('in'), path('hard'));
    const steps = [() => readLines(path('in')), () => writeTextFile(`${path()}/${name}`, 'result')];
    for (const [first, second] of [steps, [...steps].reverse()]) {
      await expect(forced(() => first().then(second))).rejects.toThrow(/is being read/);
    }
    expect([read(path('in')), fs.readdirSync(path()).sort()]).toEqual(['mine\n', ['hard', 'in', 'soft', 'sub']]);
  },
);

posixTest('two outputs may not meet in a file that does not exist yet, but may share /dev/null', async () => {
  const path = scratch();
  fs.symlinkSync('new', path('link'));
  const both = (...paths: string[]) => writeTextFiles(paths.map((path) => ({ path, pieces: ['text'] })));
  await expect(both(path('new'), path('link'))).rejects.toThrow(/two results/);
  expect(fs.readdirSync(path())).toEqual(['link']);
  await both('/dev/null', '/dev/null');
});

test("force replaces a user's file, but never a twinbank file of another kind", async () => {
  const path = scratch({ mine: 'notes' });
  await expect(writeTextFile(path('mine'), 'result')).rejects.toThrow(/--force/);
  await forced(() => writeTextFile(path('mine'), 'result'));
  expect(read(path('mine'))).toBe('result');
  for (const name of ['parser', 'parser.gz']) {
    const save = (kind: string) => writeContainerFile(path(name), { kind, version: 1 }, 1);
    await save('parser model');
    await expect(forced(() => save('language model'))).rejects.toThrow(/is a twinbank parser model/);
    await expect(forced(() => writeTextFile(path(name), 'text'))).rejects.toThrow(/is a twinbank parser model/);
    await save('parser model');
  }
});

test.each([{}, { out: 'earlier' }])(
  'a file that is saved during the run is kept, even with force: %o',
  async (files) => {
    const path = scratch(files);
    const run = forced(async () => {
      await writeTextFile(path('first'), 'result');
      await writeTextFile(path('out'), 'result');
      fs.writeFileSync(path('out'), 'my own work');
    });
    await expect(run).rejects.toThrow(/out: this file was saved while/);
    expect([fs.readdirSync(path()), read(path('out'))]).toEqual([['out'], 'my own work']);
  },
);

posixTest('a mode is kept, also while the file is written, and links are written through', async () => {
  const path = scratch({ 'deep/er/x': '' });
  fs.symlinkSync('deep/er', path('short'));
  fs.symlinkSync('short/../real', path('link'));
  await writeTextFile(path('link'), 'first');
  fs.chmodSync(path('deep/real'), 0o600);
  const modes = () =>
    fs
      .readdirSync(path('deep'))
      .filter((name) => name.startsWith('real'))
      .map((name) => fs.statSync(path(`deep/${name}`)).mode & 0o777);
  await withOutputs({}, async () => {
    await writeTextFile(path('link'), 'second');
    expect(modes()).toEqual([0o600, 0o600]);
  });
  expect([read(path('deep/real')), modes(), fs.readlinkSync(path('link'))]).toEqual([
    'second',
    [0o600],
    'short/../real',
  ]);
});

test('a set of files is all new or all old, wherever a write or a rename fails', async () => {
  const file = fc.record({ existed: fc.boolean(), fault: fc.constantFrom('none', 'none', 'none', 'write', 'rename') });
  await fc.assert(
    fc.asyncProperty(fc.array(file, { minLength: 1, maxLength: 4 }), fc.boolean(), async (files, hasHardLinks) => {
      const path = scratch(Object.fromEntries(files.flatMap(({ existed }, at) => (existed ? [[at, 'old']] : []))));
      const before = folderChecksums(path());
      replaceInFs({
        linkSync: hasHardLinks ? linkSync : failWith('ENOTSUP'),
        renameSync: (from, to) =>
          files[Number(String(to).at(-1))].fault === 'rename' ? failWith('ENOSPC')() : renameSync(from, to),
      });
      const set = files.map(({ fault }, at) => ({
        path: path(`${at}`),
        pieces: fault === 'write' ? { [Symbol.iterator]: failWith('ENOSPC') } : ['new'],
      }));
      const run = forced(() => writeTextFiles(set));
      if (files.some(({ fault }) => fault !== 'none')) {
        await expect(run).rejects.toThrow(/disk is full/);
        expect(folderChecksums(path())).toEqual(before);
      } else {
        await run;
        expect(fs.readdirSync(path()).map((name) => read(path(name)))).toEqual(files.map(() => 'new'));
      }
    }),
    { numRuns: 40 },
  );
});

test('a job that swallows a failed write still puts nothing in place', async () => {
  const path = scratch({ mine: 'notes' });
  const set = ['new', 'mine'].map((name) => ({ path: path(name), pieces: ['result'] }));
  await expect(withOutputs({}, () => writeTextFiles(set).catch(() => {}))).rejects.toThrow(/did not write/);
  expect(fs.readdirSync(path())).toEqual(['mine']);
});

test('a rename is tried again while another program holds the file', async () => {
  const path = scratch()('out');
  const rename = vi.fn(renameSync).mockImplementationOnce(failWith('EPERM')).mockImplementationOnce(failWith('EBUSY'));
  replaceInFs({ renameSync: rename });
  await writeTextFile(path, 'result');
  expect([read(path), rename.mock.calls.length]).toEqual(['result', 3]);
});

test('a second writer in the same program is refused, and jobs that share no file do not meet', async () => {
  const path = scratch();
  const text = new PassThrough();
  const first = writeTextFile(path('out'), text);
  await expect.poll(() => text.listenerCount('readable')).toBe(1);
  await expect(writeTextFile(path('out'), 'second')).rejects.toThrow(/another twinbank run/);
  await writeTextFile(path('other'), 'other');
  expect(read(path('other'))).toBe('other');
  text.end('first');
  await first;
  expect(read(path('out'))).toBe('first');
});

test("a partial file that bears this run's own process id is stale", async () => {
  const path = scratch({ [`out.${process.pid}-0123abcd@${encodeURIComponent(hostname())}.twinbank-partial`]: 'half' });
  await writeTextFile(path('out'), 'result');
  expect(fs.readdirSync(path())).toEqual(['out']);
});

posixTest.each(['', 'relative'])('an XDG_CACHE_HOME of "%s" means the default place', async (setting) => {
  const path = scratch();
  vi.stubEnv('XDG_CACHE_HOME', setting);
  vi.stubEnv('HOME', path('home'));
  await writeTextFile(path('out'), 'result');
  expect(fs.readdirSync(path('home/.cache/twinbank/written'))).toHaveLength(1);
});

posixTest('the longest name works, and a path that cannot work is explained', async () => {
  const path = scratch({ file: 'x' });
  await writeTextFile(path('ü'.repeat(127)), 'result');
  expect(read(path('ü'.repeat(127)))).toBe('result');
  fs.symlinkSync('loop', path('loop'));
  for (const [name, message] of [
    ['n'.repeat(256), /longer than the file system allows/],
    ['loop', /lead in a circle/],
    ['missing/out', /missing\/out: no such file or folder/],
    ['file/out', /is a file, not a folder/],
    ['new/', /a file is needed/],
    ['', /a file is needed/],
  ] as const) {
    await expect(writeTextFile(path(name), 'result')).rejects.toThrow(message);
  }
});

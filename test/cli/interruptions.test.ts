import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync, watch } from 'node:fs';
import { expect, test } from 'vitest';
import { Random } from '../../src/core/random.js';
import { openFolder } from '../../src/store/folder.js';
import { CLI, twinbank } from '../support/cli.js';
import { folderChecksums, KITCHEN, scratch } from '../support/files.js';

const job = (command: string, to: string, out: string) => [
  command,
  KITCHEN,
  ...`--from de --to ${to} --recipe paper --no-parser de,${to} --threads 1 --out`.split(' '),
  out,
];

/** Kills the command at its `nth` change to the folder, which puts the kill among the writes on a machine of any speed. */
async function killAtChange(args: string[], folder: string, nth: number) {
  const child = spawn(process.execPath, [CLI, ...args], { stdio: 'ignore' });
  let changes = 0;
  const watchers = [folder, `${folder}/.twinbank-work`].map((path) => {
    mkdirSync(path, { recursive: true });
    return watch(path, () => ++changes === nth && child.kill('SIGKILL'));
  });
  const [, signal] = await once(child, 'exit');
  for (const watcher of watchers) watcher.close();
  return signal === 'SIGKILL';
}

test.each(['train', 'experiment'])(
  '%s can be killed anywhere: the earlier build stays, and a rerun ends as an unbroken run',
  async (command) => {
    const path = scratch();
    expect(twinbank(job(command, 'es', path('earlier'))).status).toBe(0);
    expect(twinbank(job(command, 'en', path('unbroken'))).status).toBe(0);
    cpSync(path('earlier'), path('out'), { recursive: true });
    const builds = ['earlier', 'unbroken'].map((name) => folderChecksums(path(name)));
    const random = new Random(7);
    let kills = 0;
    for (let attempt = 0; attempt < 5; attempt++) {
      kills += Number(await killAtChange(job(command, 'en', path('out')), path('out'), 1 + random.below(40)));
      const { languages, parts } = await openFolder(path('out'));
      const [whole, present] = [builds[languages.target === 'es' ? 0 : 1], folderChecksums(path('out'))];
      for (const name of Object.values(parts)) expect(present[name]).toBe(whole[name]);
    }
    expect(kills).toBeGreaterThan(0);
    expect(twinbank(job(command, 'en', path('out'))).status).toBe(0);
    expect(folderChecksums(path('out'))).toEqual(builds[1]);
  },
);

test.skipIf(process.platform === 'win32')('a write that fails gets a clear error, and the rerun resumes', () => {
  const out = scratch()('model');
  twinbank(job('train', 'es', out));
  const limited = spawnSync(
    'sh',
    ['-c', 'ulimit -f 1000; exec "$@"', 'sh', process.execPath, CLI, ...job('train', 'en', out)],
    { encoding: 'utf8' },
  );
  expect([limited.status, limited.stderr]).toEqual([1, expect.stringMatching(/error: .*past the size allowed/)]);
  expect(twinbank(['translate', out, '--threads', '1'], { input: 'Die Suppe.\n' }).stdout).toMatch(/sopa/);
  expect(twinbank(job('train', 'en', out)).stderr).toContain('Reusing the finished stage "word links"');
});

test('a command that is stopped while it writes leaves no part of a file', async () => {
  const path = scratch();
  // Its input never ends, so it is still writing when the signal comes.
  const child = spawn(process.execPath, [CLI, 'tokenize', '--lang', 'en', '--out', path('tokens')]);
  child.stdin.write('One line.\n');
  await expect.poll(() => readdirSync(path()).length, { timeout: 20_000 }).toBe(1);
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
  expect(readdirSync(path())).toEqual([]);
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { CLI, twinbank } from '../support/cli.js';
import { scratch } from '../support/files.js';
import { queue, slurm, startCluster } from './cluster.js';

beforeAll(startCluster);

const ODD = `it's a "folder" 100%j $HOME`;
const LANGUAGES = ['--from', 'de', '--to', 'en'];
const SLURM = ['--executor', 'slurm'];

/** The example's sentences, joined into pairs that are long and many enough to be cut into several shards. */
function corpusFolder() {
  const side = (language: string) => {
    const lines = readFileSync(new URL(`../../examples/kitchen/train.${language}`, import.meta.url), 'utf8')
      .trim()
      .split('\n');
    const joined = (pair: number) =>
      [1, 7, 31, 53].map((step, at) => lines[(pair * step + at * (pair >> 7)) % lines.length]).join(' ');
    return Array.from({ length: 1000 }, (_, pair) => `${joined(pair)}\n`);
  };
  const [de, en] = [side('de'), side('en')];
  const files = { 'corpus.de': de.join(''), 'corpus.en': en.join(''), 'some.de': de.slice(0, 70).join('') };
  return scratch(Object.fromEntries(Object.entries(files).map(([name, text]) => [join(ODD, name), text])))(ODD);
}

function start(cwd: string, ...args: string[]) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd });
  onTestFinished(() => void child.kill());
  const text = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const)
    child[name].setEncoding('utf8').on('data', (piece) => (text[name] += piece));
  return { child, ended: once(child, 'close').then(([status, signal]) => ({ status, signal, ...text })) };
}

const until = <T>(found: () => T) => vi.waitUntil(found, { timeout: 60_000, interval: 100 });
const setPartition = (state: 'UP' | 'DOWN') => slurm('scontrol', 'update', 'PartitionName=main', `State=${state}`);

function contents(folder: string) {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
    statSync(join(folder, name)).isFile(),
  );
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), 'base64')]));
}

test('training survives a cancelled task, and gives the bytes of a local run; so does translating', async () => {
  const cwd = corpusFolder();
  const train = ['train', 'corpus', ...LANGUAGES, '--recipe', 'paper'];
  expect(twinbank([...train, '--out', 'local', '--threads', '1'], { cwd })).toMatchObject({ status: 0 });

  // While the partition is down, tasks wait, so the one that is cancelled cannot have finished.
  setPartition('DOWN');
  const run = start(cwd, ...train, '--out', 'cluster', ...SLURM, '--partition', 'main', '--time', '5', '--mem', '1G');
  const victim = await until(() => queue().at(-1));
  slurm('scancel', victim);
  setPartition('UP');
  const { status, stderr } = await run.ended;
  expect(stderr).toContain(`Slurm task ${victim} ended without a result`);
  expect(status).toBe(0);
  expect(Object.keys(contents(join(cwd, 'local'))).length).toBeGreaterThan(1);
  expect(contents(join(cwd, 'cluster'))).toEqual(contents(join(cwd, 'local')));
  expect(existsSync(join(cwd, '.twinbank-slurm'))).toBe(false);

  // Five shards go into at most three tasks, which is all that this cluster allows an array.
  const translate = ['translate', 'local', 'some.de', '--beam', '5'];
  const translated = await start(cwd, ...translate, ...SLURM).ended;
  expect(translated.stdout.split('\n')).toHaveLength(71);
  expect(translated.stdout).toBe(twinbank([...translate, '--threads', '1'], { cwd }).stdout);
});

test('Ctrl-C cancels the jobs, and a rerun submits only what is missing', async () => {
  const cwd = corpusFolder();
  const align = ['align-words', 'corpus', ...LANGUAGES];
  const jobFiles = (ending: string) => readdirSync(join(cwd, 'jobs')).filter((name) => name.endsWith(ending));
  const first = start(cwd, ...align, ...SLURM, '--job-dir', 'jobs');
  await until(() => existsSync(join(cwd, 'jobs')) && jobFiles('.shared').length >= 3);
  setPartition('DOWN');
  await until(() => slurm('squeue', '--noheader', '--states=PD') !== '');
  first.child.kill('SIGINT');
  expect((await first.ended).signal).toBe('SIGINT');
  expect(queue()).toEqual([]);
  setPartition('UP');

  const lastJob = () => Number(slurm('sbatch', '--parsable', '--output=/dev/null', '--wrap=true'));
  const tasksDone = jobFiles('.result').length;
  const before = lastJob();
  const second = await start(cwd, ...align, ...SLURM, '--job-dir', 'jobs').ended;
  expect(second.stdout).toBe(twinbank([...align, '--threads', '1'], { cwd }).stdout);
  // Each task takes one job id, and the whole run is six passes over two shards.
  expect(tasksDone).toBeGreaterThanOrEqual(4);
  expect(lastJob() - before - 1).toBeLessThanOrEqual(12 - tasksDone);
});

test('a task that keeps failing is named with its log', async () => {
  const cwd = corpusFolder();
  const broken = '--sbatch=--export=ALL,NODE_OPTIONS=--require=no-such-module';
  const { status, stderr } = await start(cwd, 'align-words', 'corpus', ...LANGUAGES, ...SLURM, broken).ended;
  expect(status).toBe(1);
  const [, log] =
    /error: Learning word links.*task \d+_\d failed, the last of 3 attempts\. Its log is (.*\.log)/.exec(stderr) ?? [];
  expect(readFileSync(log, 'utf8')).toContain('no-such-module');
  expect(queue()).toEqual([]);
});

test("a request that Slurm refuses is reported in Slurm's words", async () => {
  const { status, stderr } = await start(
    corpusFolder(),
    'align-words',
    'corpus',
    ...LANGUAGES,
    ...SLURM,
    '--partition',
    'none',
  ).ended;
  expect(status).toBe(1);
  expect(stderr).toMatch(/sbatch failed: .*invalid partition/i);
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { silentReporter } from '../../src/core/reporter.js';
import { SlurmJobs } from '../../src/runtime/executors/slurm-jobs.js';
import { SHARD_SENTENCES } from '../../src/syntax/parse-text.js';
import { CLI, twinbank } from '../support/cli.js';
import { KITCHEN, scratch } from '../support/files.js';
import { loweredBuild } from '../support/lowered-build.js';
import { queue, slurm, startCluster, startDaemon, stopDaemon } from './cluster.js';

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

function startProgram(main: string, cwd: string, ...args: string[]) {
  const child = spawn(process.execPath, [main, ...args], { cwd });
  onTestFinished(() => void child.kill());
  const text = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const)
    child[name].setEncoding('utf8').on('data', (piece) => (text[name] += piece));
  return { child, text, ended: once(child, 'close').then(([status, signal]) => ({ status, signal, ...text })) };
}

const start = (cwd: string, ...args: string[]) => startProgram(CLI, cwd, ...args);
const until = <T>(found: () => T) => vi.waitUntil(found, { timeout: 60_000, interval: 100 });
const setPartition = (state: 'UP' | 'DOWN') => slurm('scontrol', 'update', 'PartitionName=main', `State=${state}`);
/** A controller that has only just started may refuse. */
const release = () => vi.waitFor(() => slurm('scontrol', 'release', queue().join()), 60_000);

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

  // Five shards go into at most three tasks, which is this cluster's max_array_tasks.
  const translate = ['translate', 'local', 'some.de', '--beam', '5'];
  const translated = await start(cwd, ...translate, ...SLURM).ended;
  expect(translated.stdout.split('\n')).toHaveLength(71);
  expect(translated.stdout).toBe(twinbank([...translate, '--threads', '1'], { cwd }).stdout);
});

test('a corpus on disk gives the links and the treebank of a local run in memory', async () => {
  const cwd = corpusFolder();
  const large = loweredBuild({ 'core/columns': { MOST_HELD: 500 }, 'tree-align/link-trees': { SHARD_PAIRS: 500 } });
  const runBoth = async (name: string) => {
    const command = [name, 'corpus', ...LANGUAGES, '--threads', '1', '--out'];
    expect(twinbank([...command, `local-${name}`], { cwd })).toMatchObject({ status: 0 });
    const onCluster = await startProgram(large, cwd, ...command, name, ...SLURM, '--array-size', '2').ended;
    expect(onCluster).toMatchObject({ status: 0, stderr: expect.stringContaining('temporary files') });
    return [join(cwd, name), join(cwd, `local-${name}`)];
  };
  const [links, localLinks] = await runBoth('align-words');
  expect(readFileSync(links, 'utf8')).toBe(readFileSync(localLinks, 'utf8'));
  const [treebank, localTreebank] = await runBoth('treebank');
  expect(contents(treebank)).toEqual(contents(localTreebank));
  expect(readdirSync(cwd).filter((name) => name.includes('.twinbank'))).toEqual([]);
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
    /error: Learning word links.*task \d+_\d failed, the last of 3 attempts \(FAILED\)\. Its log is (.*\.log)/.exec(
      stderr,
    ) ?? [];
  expect(readFileSync(log, 'utf8')).toContain('no-such-module');
  expect(queue()).toEqual([]);
});

/** One array of two short tasks. */
function parsing() {
  const lines = readFileSync(`${KITCHEN}.de`, 'utf8').trim().split('\n');
  const cwd = scratch({
    'text.de': Array.from({ length: SHARD_SENTENCES + 1 }, (_, at) => `${lines[at % lines.length]}\n`).join(''),
  })();
  const args = ['parse', 'text.de', '--lang', 'de'];
  return {
    jobs: join(cwd, 'jobs'),
    start: (...flags: string[]) => start(cwd, ...args, ...SLURM, '--array-size', '2', '--job-dir', 'jobs', ...flags),
    success: () => ({ status: 0, stdout: twinbank([...args, '--threads', '1'], { cwd }).stdout }),
  };
}

test.for([
  ['--partition none', /sbatch failed: .*invalid partition/i],
  ['--partition short --time 5', /never start .* short: PartitionTimeLimit\. Lower --time/],
  ['--partition private', /never start .* can't use this partition.* Choose another --partition, --account/],
  ['--sbatch=--cpus-per-task=9', /never start .*PartitionConfig/],
  ['--sbatch=--nodes=2', /never start .*Partition(Config|NodeLimit)/],
  ['--sbatch=--clusters=other', /Only local cluster communication is available/],
  ['--sbatch=--qui', /gave no job id/],
] as const)('%s stops the run, says why, and leaves no job', async ([flags, message]) => {
  const { status, stderr } = await parsing().start(...flags.split(' ')).ended;
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
  expect(queue()).toEqual([]);
});

test('tasks that are held are reported, and the run goes on when they are released', async () => {
  const job = parsing();
  // Only one of these partitions allows the time.
  const run = job.start('--sbatch=--hold', '--partition', 'short,main', '--time', '5');
  await until(() => run.text.stderr.includes('JobHeldUser'));
  await release();
  expect(await run.ended).toMatchObject(job.success());
});

test('a run waits for a controller that is down when it starts, and again while its tasks wait', async () => {
  const job = parsing();
  const restartAtOutage = async (count: number) => {
    await until(() => run.text.stderr.split('does not answer').length > count);
    startDaemon('slurmctld');
  };
  await stopDaemon('slurmctld');
  const run = job.start('--sbatch=--hold');
  await restartAtOutage(1);
  await until(() => run.text.stderr.includes('JobHeldUser'));
  await stopDaemon('slurmctld');
  await restartAtOutage(2);
  await release();
  const ended = await run.ended;
  expect(ended).toMatchObject(job.success());
  expect(ended.stderr).not.toContain('Trying again');
});

test('a submission waits for a controller that restarts', async () => {
  const warn = vi.fn();
  const jobs = new SlurmJobs({ sbatch: ['--hold'] }, { ...silentReporter, warn });
  onTestFinished(jobs.close);
  await stopDaemon('slurmctld');
  const submitted = jobs.submit({ script: 'true', indices: [0], folder: scratch()() });
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('Unable to contact slurm controller'));
  startDaemon('slurmctld');
  const job = await submitted;
  expect(queue()).toEqual([`${job}_0`]);
});

test('files that a shared folder shows late are waited for, by the tasks and by the command', async () => {
  const job = parsing();
  const files = (ending: string) =>
    readdirSync(job.jobs)
      .filter((name) => name.endsWith(ending))
      .map((name) => join(job.jobs, name));
  const hide = (ending: string) => {
    const paths = files(ending);
    for (const path of paths) renameSync(path, `${path}.hidden`);
    return () => {
      for (const path of paths) renameSync(`${path}.hidden`, path);
    };
  };
  const run = job.start('--sbatch=--hold');
  await until(() => queue().length === 2);
  const showBatches = hide('.batch');
  await release();
  await until(() => files('.log').some((log) => readFileSync(log, 'utf8').includes('Waiting for')));

  run.child.kill('SIGSTOP');
  onTestFinished(() => void run.child.kill('SIGCONT'));
  showBatches();
  await until(() => queue().length === 0);
  const showResults = hide('.result');
  run.child.kill('SIGCONT');
  // Time for several looks at the queue.
  await sleep(4000);
  showResults();
  const ended = await run.ended;
  expect(ended).toMatchObject(job.success());
  expect(ended.stderr).not.toContain('Trying again');
});

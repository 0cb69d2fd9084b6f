// What a one-node Slurm cannot show: whatever needs an accounting database, or minutes. The rest is in test/slurm.
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { delimiter } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { silentReporter } from '../../src/core/reporter.js';
import { SlurmArray } from '../../src/runtime/executors/slurm-array.js';
import { SlurmJobs } from '../../src/runtime/executors/slurm-jobs.js';
import { causeOfLoss, isHeldUp, remedyFor } from '../../src/runtime/executors/slurm-queue.js';
import type { SlurmResources } from '../../src/runtime/executors/slurm-resources.js';
import { scratch } from '../support/files.js';

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

const refuse = (message: string) => `{ echo '${message}' >&2; exit 1; }`;

/** Puts shell scripts in the place of Slurm's commands. In each, `$call` counts its calls. */
function standIns(scripts: Record<string, string>, resources: SlurmResources = {}) {
  const names = ['sbatch', 'squeue', 'scancel', 'scontrol'];
  const script = (name: string) =>
    `#!/bin/sh\necho "$*" >> "$0.calls"\ncall=$(($(wc -l < "$0.calls")))\n${scripts[name] ?? ''}\n`;
  const path = scratch(Object.fromEntries(names.map((name) => [name, script(name)])));
  for (const name of names) chmodSync(path(name), 0o755);
  vi.stubEnv('PATH', `${path()}${delimiter}${process.env.PATH}`);
  const warnings: string[] = [];
  const reporter = { ...silentReporter, warn: (message: string) => void warnings.push(message) };
  const jobs = new SlurmJobs(resources, reporter);
  const context = {
    jobs,
    reporter,
    folder: path(),
    label: 'Testing',
    memoryMs: 0,
    sharedKey: 'key',
    shared: {},
    files: new Set(),
  };
  return {
    jobs,
    warnings,
    calls: (name: string) =>
      existsSync(path(`${name}.calls`))
        ? readFileSync(path(`${name}.calls`), 'utf8')
            .trim()
            .split('\n')
        : [],
    submit: () => jobs.submit({ script: 'true', indices: [0], folder: path() }),
    /** Submits an array and waits for its first result, which never comes. */
    watch: async (tasks: number) => {
      const batches = Array.from({ length: tasks }, (_, shard) => [shard]);
      return (await new SlurmArray(context, batches).start()).results().next();
    },
  };
}

describe.skipIf(process.platform === 'win32')('with stand-ins for Slurm', () => {
  test('a submission whose answer was lost is repeated, and the job that it may have made is cancelled', async () => {
    const { jobs, calls, submit } = standIns({
      sbatch: `[ $call -gt 1 ] || ${refuse('Socket timed out on send/recv operation')}\necho 'Welcome to 2 nodes'; echo 42`,
    });
    expect(await submit()).toBe('42');
    jobs.finish('42');
    jobs.close();
    expect(calls('scancel')).toEqual([expect.stringMatching(/^--name=twinbank-\w+$/)]);
  });

  test('a controller that stays away ends the run, and the user is told how to cancel its jobs', async () => {
    const away = refuse('Unable to contact slurm controller (connect failure)');
    const { jobs, calls, warnings, submit } = standIns({ sbatch: away, scancel: away });
    // Each call takes six minutes.
    vi.spyOn(Date, 'now').mockImplementation(() => 6 * 60_000 * calls('sbatch').length);
    await expect(submit()).rejects.toThrow(/sbatch keeps failing: Unable to contact/);
    expect(calls('sbatch')).toHaveLength(3);
    jobs.close();
    expect(warnings.at(-1)).toMatch(/scancel --name=twinbank-/);
  });

  test.for([
    [['--clusters=other'], ''],
    [['--clusters', 'other'], ''],
    [['-Mother'], 'local'],
    [['-pWIDE', '-M', 'other'], ''],
    [[], 'other'],
  ] as const)('every command goes to the cluster of %j, with SBATCH_CLUSTERS=%s', async ([sbatch, variable]) => {
    vi.stubEnv('SBATCH_CLUSTERS', variable);
    const { jobs, calls, submit } = standIns(
      { sbatch: "echo '42;other'", squeue: "echo 'CLUSTER: other'; echo '0 RUNNING main None'" },
      { sbatch },
    );
    await jobs.settings();
    expect([...jobs.tasksOf(await submit()).keys()]).toEqual([0]);
    jobs.cancel(['42_0']);
    jobs.close();
    const others = ['scontrol', 'squeue', 'scancel'].flatMap(calls);
    expect(others).toEqual(Array(4).fill(expect.stringMatching(/^--clusters=other /)));
  });

  test("a job is followed to the cluster that sbatch names, as when a site's wrapper chooses it", async () => {
    const { jobs, calls, submit } = standIns({ sbatch: "echo '42;other'" });
    await submit();
    jobs.close();
    expect(calls('scancel')[0]).toContain('--clusters=other');
  });

  test("an array above the user's limit is submitted in parts, as room comes free", async () => {
    const { jobs, calls, warnings, watch } = standIns({
      sbatch: `case $call in 3|5) echo $call;; *) ${refuse('sbatch: error: QOSMaxSubmitJobPerUserLimit')};; esac`,
      squeue: 'for task in 0 1 2 3; do echo "$task RUNNING main None"; done',
    });
    const watched = watch(4);
    await vi.waitUntil(() => calls('sbatch').length >= 5, 60_000);
    jobs.close();
    await expect(watched).rejects.toThrow('stopped');
    const arrays = calls('sbatch').map((call) => /--array=(\S+)/.exec(call)[1]);
    expect(arrays.slice(0, 5)).toEqual(['0-3', '0-1', '0', '1-3', '1']);
    expect(warnings).toEqual([expect.stringContaining('QOSMaxSubmitJobPerUserLimit')]);
  });
});

test.for([
  // The states at each look, the seconds between looks, and the look that gives the task up. Slurm remembers for 300 s.
  [['RUNNING', 'COMPLETED', 'COMPLETED', 'COMPLETED', 'COMPLETED'], 59, 4],
  [['COMPLETED', 'absent', 'absent', 'absent'], 59, 3],
  [['absent', 'absent'], 301, 1],
  [['PENDING', 'absent'], 1, 1],
  [['RUNNING', 'TIMEOUT'], 1, 1],
  [['PENDING', 'SUSPENDED', 'STOPPED', 'COMPLETING'], 999, -1],
] as const)('a task without a result that is %j every %i s is lost at look %i', ([states, seconds, expected]) => {
  const attempt = { job: '42', aliveAt: 0 };
  const lostAt = states.findIndex((state, look) => {
    vi.spyOn(Date, 'now').mockReturnValue(1000 * seconds * (look + 1));
    return causeOfLoss(
      attempt,
      state === 'absent' ? undefined : { state, partitions: 'main', reason: 'None' },
      300_000,
    );
  });
  expect(lostAt).toBe(expected);
});

test.for(['--clusters=a,b', '-Mall', '--wait', '-W', '--wrap=true', '--test-only', '-Q'])(
  '%s is refused',
  (argument) => {
    expect(() => new SlurmJobs({ sbatch: [argument] }, silentReporter)).toThrow(/one cluster|cannot pass on/);
  },
);

test.for([
  ['QOSMaxWallDurationPerJobLimit', 'stop'],
  ['AssocMaxWallDurationPerJobLimit', 'stop'],
  ['QOSMaxMemoryPerJob', 'stop'],
  ['AssocMaxCpuMinutesPerJobLimit', 'stop'],
  ['QOSMinGRES', 'stop'],
  ['MaxMemPerLimit', 'stop'],
  ['InvalidQOS', 'stop'],
  ['DependencyNeverSatisfied', 'stop'],
  ["Job's QOS not permitted to use this partition (main allows long not normal)", 'stop'],
  ['launch failed requeued held', 'retry'],
  ['JobHoldMaxRequeue', 'retry'],
  ['QOSMaxJobsPerUserLimit', 'warn'],
  ['QOSMaxCpuPerUserLimit', 'warn'],
  ['AssocGrpCPUMinutesLimit', 'warn'],
  ['PartitionDown', 'warn'],
  ['ReqNodeNotAvail, Reserved for maintenance', 'warn'],
  ['Priority', 'wait'],
])('a task that is pending on %s: %s', ([reason, expected]) => {
  const task = { state: 'PENDING', partitions: 'main', reason };
  const whenHeldUp = remedyFor(task) ? 'stop' : 'warn';
  const whenAlive = isHeldUp(task) ? whenHeldUp : 'wait';
  expect(causeOfLoss({ job: '42', aliveAt: 0 }, task, 0) ? 'retry' : whenAlive).toBe(expected);
});

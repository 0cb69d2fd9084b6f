import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { networkInterfaces, tmpdir } from 'node:os';
import { join } from 'node:path';
import { vi } from 'vitest';

const MAX_ARRAY_TASKS = 3;

const configuration = (folder: string) => `
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
AccountingStorageType=accounting_storage/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1,max_array_tasks=${MAX_ARRAY_TASKS}
SlurmdParameters=config_overrides
MessageTimeout=3
StateSaveLocation=${folder}/state
SlurmdSpoolDir=${folder}/spool
SlurmctldPidFile=${folder}/slurmctld.pid
SlurmdPidFile=${folder}/slurmd.pid
NodeName=localhost NodeAddr=127.0.0.1 CPUs=${MAX_ARRAY_TASKS} RealMemory=4000
PartitionName=main Nodes=localhost Default=YES State=UP
PartitionName=short Nodes=localhost MaxTime=1
PartitionName=private Nodes=localhost AllowAccounts=others
`;

export const slurm = (command: string, ...args: string[]) =>
  execFileSync(command, args, { encoding: 'utf8', stdio: 'pipe' }).trim();

/** The tasks that are waiting or running, as `job_index`. */
export const queue = () =>
  slurm('squeue', '--noheader', '--array', '--states=PD,R', '--format=%i').split('\n').filter(Boolean);

let log = '';
const daemons = new Map<string, () => Promise<unknown>>();

export function startDaemon(name: string) {
  const daemon = spawn(name, ['-D'], { stdio: ['ignore', 'ignore', 'pipe'] });
  daemon.stderr.on('data', (text) => (log += text));
  const exited = once(daemon, 'exit');
  daemons.set(name, () => {
    daemon.kill();
    return exited;
  });
}

export const stopDaemon = (name: string) => daemons.get(name)?.();

/** Starts a one-node cluster, points this process's Slurm commands at it, and gives the function that stops it. */
export async function startCluster() {
  if (Object.keys(networkInterfaces()).join() !== 'lo') throw new Error('Run these tests with npm run test:slurm.');
  const folder = mkdtempSync(join(tmpdir(), 'twinbank-slurm-'));
  for (const name of ['state', 'spool']) mkdirSync(join(folder, name));
  process.env.SLURM_CONF = join(folder, 'slurm.conf');
  writeFileSync(process.env.SLURM_CONF, configuration(folder));
  for (const name of ['slurmctld', 'slurmd']) startDaemon(name);
  const stop = async () => {
    await Promise.all([...daemons.keys()].map(stopDaemon));
    rmSync(folder, { recursive: true, force: true });
  };
  try {
    const isIdle = () => slurm('sinfo', '--noheader', '--partition=main', '--format=%T') === 'idle';
    await vi.waitUntil(isIdle, { timeout: 30_000, interval: 250 });
  } catch (cause) {
    await stop();
    throw new Error(`The test cluster did not start:\n${log}`, { cause });
  }
  return stop;
}

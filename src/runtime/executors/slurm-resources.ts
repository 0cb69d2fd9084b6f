import { parseArgs } from 'node:util';
import { UsageError } from '../../core/errors.js';

/** What each task asks Slurm for. Values are in sbatch's own notation; the cluster's defaults fill the gaps. */
export interface SlurmResources {
  readonly partition?: string;
  readonly account?: string;
  readonly time?: string;
  readonly mem?: string;
  /** More arguments for sbatch, such as `--qos=long`. */
  readonly sbatch?: readonly string[];
}

/** Options of sbatch under which twinbank could not follow its jobs. */
const REFUSED = {
  wait: 'twinbank does the waiting',
  wrap: 'twinbank writes the script',
  quiet: "twinbank needs the job's id",
  'test-only': 'nothing would run',
};

function readOptions(args: readonly string[] = []): Record<string, unknown> {
  const options = {
    clusters: { type: 'string', short: 'M' },
    cluster: { type: 'string' },
    wait: { type: 'boolean', short: 'W' },
    quiet: { type: 'boolean', short: 'Q' },
  } as const;
  // Without the letters that take a value, -pWIDE would be read as -p -W -I -D -E.
  const known = args.filter((arg) => !/^-[^-MWQ]/.test(arg));
  return parseArgs({ args: known, options, strict: false }).values;
}

export function sbatchArguments({ partition, account, time, mem, sbatch = [] }: SlurmResources): string[] {
  const given = readOptions(sbatch);
  for (const [name, reason] of Object.entries(REFUSED)) {
    if (name in given) throw new UsageError(`--sbatch cannot pass on --${name}: ${reason}.`);
  }
  const wanted = Object.entries({ partition, account, time, mem }).filter(([, value]) => value !== undefined);
  return [...wanted.map(([name, value]) => `--${name}=${value}`), ...sbatch];
}

/** The cluster that sbatch is told to use, if it is not the local one. */
export function chosenCluster({ sbatch }: SlurmResources): string | undefined {
  const given = readOptions(sbatch);
  const { SBATCH_CLUSTERS, SLURM_CLUSTERS } = process.env;
  const names = String(given.clusters ?? given.cluster ?? (SLURM_CLUSTERS || SBATCH_CLUSTERS || ''));
  if (names === 'all' || names.includes(',')) {
    throw new UsageError(`a run uses one cluster, not "${names}". Name it, as in --sbatch=--clusters=NAME.`);
  }
  return names || undefined;
}

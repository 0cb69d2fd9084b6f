import { chmodSync, readFileSync } from 'node:fs';
import { delimiter } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { SlurmJobs } from '../../src/pipeline/executors/slurm-commands.js';
import { scratch } from '../support/files.js';

/** Submits to a stand-in for sbatch that fails so many times with `message`. */
function submit(failures: number, message: string) {
  const path = scratch({
    sbatch: `#!/bin/sh\necho >> "$0.calls"\n[ $(wc -l < "$0.calls") -gt ${failures} ] || { echo '${message}' >&2; exit 1; }\necho 42\n`,
    scancel: '#!/bin/sh\n',
  });
  for (const name of ['sbatch', 'scancel']) chmodSync(path(name), 0o755);
  vi.stubEnv('PATH', `${path()}${delimiter}${process.env.PATH}`);
  const jobs = new SlurmJobs({});
  let outcome: string;
  try {
    outcome = jobs.submit({ script: 'true', indices: [0], folder: path() });
  } catch (error) {
    outcome = String(error);
  }
  jobs.cancelAll();
  return { outcome, calls: readFileSync(path('sbatch.calls')).length };
}

describe.skipIf(process.platform === 'win32')('a submission', () => {
  afterEach(() => vi.unstubAllEnvs());
  const busy = 'Socket timed out on send/recv operation';

  test('is repeated while the controller is busy, but not for ever', () => {
    expect(submit(2, busy)).toEqual({ outcome: '42', calls: 3 });
    expect(submit(99, busy)).toEqual({ outcome: expect.stringContaining(busy), calls: 5 });
  });

  test('that Slurm refuses fails at once', () => {
    expect(submit(99, 'invalid partition')).toEqual({
      outcome: expect.stringContaining('invalid partition'),
      calls: 1,
    });
  });
});

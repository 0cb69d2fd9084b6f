// Runs programs under GNU time. A measurement is { seconds, cpu, megabytes }: wall time, user plus system time of the
// whole process tree, and the peak resident memory of its largest process.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ERROR_TAIL = 1500;

export const besideBench = (path) => fileURLToPath(new URL(path, import.meta.url));

export const median = (values, key = (value) => value) =>
  values.toSorted((a, b) => key(a) - key(b))[values.length >> 1];

/** Steps that follow one another. */
export function inTurn(...steps) {
  const sum = (field) => steps.reduce((total, step) => total + step[field], 0);
  return { seconds: sum('seconds'), cpu: sum('cpu'), megabytes: Math.max(...steps.map((step) => step.megabytes)) };
}

export class Stopwatch {
  constructor(work, repeat) {
    this.work = work;
    this.repeat = repeat;
  }

  /**
   * The run with the median time. Each starts in an empty folder, so that none resumes another's work, and what it
   * writes there is deleted unless `keep` is set. The result also has `folder` and `output` (standard output).
   * `input` is a file for standard input. `reported(output, log)` gives fields that replace or add to the measured ones.
   * `converse(child)` does so by talking to the program through pipes.
   */
  async run(program, args, options = {}) {
    const runs = [];
    for (let run = 0; run < (options.repeat ?? this.repeat); run++) runs.push(await this.#once(program, args, options));
    const middle = median(runs, ({ seconds }) => seconds);
    for (const run of runs) if (run !== middle) rmSync(run.folder, { recursive: true, force: true });
    return middle;
  }

  /** `build` is the folder of a built package, by default this one. */
  command(args, threads, { build = besideBench('..'), ...options } = {}) {
    const flags = ['--threads', threads, '--quiet'];
    return this.run(process.execPath, [join(build, 'dist/cli/main.js'), ...args, ...flags], options);
  }

  /** One of library.js's calls, in a process of its own. */
  library(call, request, threads, options) {
    const args = [besideBench('library.js'), call, JSON.stringify({ ...request, threads })];
    return this.run(process.execPath, args, { ...options, reported: (output) => JSON.parse(output) });
  }

  async #once(program, args, { input, env, keep, reported, converse }) {
    const scratch = mkdtempSync(join(this.work, 'run-'));
    const folder = mkdtempSync(join(scratch, 'files-'));
    const read = (name) => readFileSync(join(scratch, name), 'utf8');
    const [stdout, stderr] = ['stdout', 'stderr'].map((name) => openSync(join(scratch, name), 'w'));
    const stdin = input ? openSync(input) : 'ignore';
    const start = performance.now();
    const child = spawn('time', ['-f', '%U %S %M', '-o', join(scratch, 'usage'), program, ...args.map(String)], {
      cwd: folder,
      env: { ...process.env, ...env },
      stdio: converse ? ['pipe', 'pipe', stderr] : [stdin, stdout, stderr],
    });
    for (const descriptor of [stdin, stdout, stderr].filter(Number.isInteger)) closeSync(descriptor);
    const [[status], heard] = await Promise.all([once(child, 'close'), converse?.(child)]);
    const seconds = (performance.now() - start) / 1000;
    const [output, log] = [read('stdout'), read('stderr')];
    if (status !== 0) {
      throw new Error(`${program} ${args.join(' ')} ended with ${status}:\n${(output + log).slice(-ERROR_TAIL)}`);
    }
    const [user, system, kilobytes] = read('usage').split(' ').map(Number);
    if (!keep) rmSync(scratch, { recursive: true });
    const measured = { seconds, cpu: user + system, megabytes: kilobytes / 1024 };
    return { ...measured, folder, output, ...heard, ...reported?.(output, log) };
  }
}

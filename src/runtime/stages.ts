import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { diskOf } from '../core/disk-array.js';
import { InputError } from '../core/errors.js';
import { fingerprint } from '../io/fingerprint.js';
import { destinationOf } from '../io/output/destination.js';
import { temporaryFolder } from '../io/output/temporary.js';
import { flatten, loadContainer, saveContainer } from '../store/container.js';
import type { ContainerFormat } from '../store/container-reader.js';
import { PACKAGE } from './package-info.js';
import type { Runtime } from './runtime.js';

/**
 * Runs one stage of a job, or reuses its result from an interrupted run. The result is keyed by the stage's name and
 * the content of `inputs`, so `compute` must read nothing else that could change its result.
 */
export type RunStage = <Inputs, Result>(
  name: string,
  inputs: Inputs,
  compute: (inputs: Inputs) => Result | Promise<Result>,
) => Promise<Result>;

/** A runtime whose stages can be resumed. */
export interface Job extends Runtime {
  readonly stage: RunStage;
}

/** For a job that has no folder to resume from. */
export const unsavedStage: RunStage = async (_, inputs, compute) => compute(inputs);

/** Holds the finished stages of a run, until the run itself has finished. */
export const WORK_FOLDER = '.twinbank-work';

/** For a job whose result is the file `path`. Its stages are saved beside that file until it succeeds. */
export async function withStagesBeside<T>(
  path: string | undefined,
  runtime: Runtime,
  job: (stage: RunStage) => Promise<T>,
): Promise<T> {
  if (path === undefined || destinationOf(path).type !== 'file') return job(unsavedStage);
  const work = path + WORK_FOLDER;
  const folder = temporaryFolder(work);
  try {
    const result = await job(savedStage(work, runtime));
    await rm(work, { recursive: true, force: true });
    return result;
  } finally {
    folder.remove();
  }
}

/** Saves each stage's result in `folder`. */
export function savedStage(
  folder: string,
  { reporter, discardWork }: Pick<Runtime, 'reporter' | 'discardWork'>,
): RunStage {
  const savedByThisRun = new Set<string>();
  const announced = new Set<string>();
  let unsaved = 0;
  return async <Inputs, Result>(
    name: string,
    inputs: Inputs,
    compute: (inputs: Inputs) => Result | Promise<Result>,
  ) => {
    const format: ContainerFormat<Result> = { kind: 'stage result', version: 1 };
    const path = join(folder, `${name.replace(/\W+/g, '-')}-${fingerprint([PACKAGE.version, inputs])}.twb`);
    try {
      // Results go where their inputs lie.
      const saved = await loadContainer(path, format, flatten(inputs).arrays.map(diskOf).find(Boolean));
      if (!savedByThisRun.has(path) && !announced.has(name)) {
        announced.add(name);
        reporter.note(`Reusing the finished stage "${name}".`);
      }
      return saved;
    } catch (error) {
      // A missing or damaged result is simply computed again.
      if (!(error instanceof InputError)) throw error;
    }
    unsaved++;
    const result = await compute(inputs);
    await saveContainer(path, format, result);
    // A stage that runs beside this one may still need its job files, to resume from.
    if (--unsaved === 0) await discardWork?.();
    savedByThisRun.add(path);
    return result;
  };
}

/** The files through which a run and its Slurm tasks talk. Each is named by its content's fingerprint. */
import type { ContainerFormat } from '../../store/container-reader.js';

export interface SharedFile {
  readonly label: string;
  readonly shared: unknown;
}

export interface BatchResult {
  /** One for each shard of the batch, up to the one that had bad input. */
  readonly results: readonly unknown[];
  readonly inputError?: string;
}

export const SHARED_FORMAT: ContainerFormat<SharedFile> = { kind: 'cluster task', version: 1 };
export const BATCH_FORMAT: ContainerFormat<readonly unknown[]> = { kind: 'batch of shards', version: 1 };
export const RESULT_FORMAT: ContainerFormat<BatchResult> = { kind: 'batch result', version: 1 };

export const sharedName = (key: string): string => `${key}.shared`;
export const batchName = (key: string): string => `${key}.batch`;
export const resultName = (key: string): string => `${key}.result`;
/** A task is named `job_index`. */
export const logName = (task: string): string => `${task}.log`;

/** How long one machine's new file may stay unseen by another: twice the 60 s for which NFS caches a folder. */
export const FOLDER_LAG_MS = 120_000;

// One task of a job array: node slurm-worker.js FOLDER SHARED_KEY BATCH_KEY
// The result appears whole or not at all, and is the same every time, so the task may be killed or run twice.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../core/errors.js';
import { loadContainer, saveContainer } from '../../io/container.js';
import {
  BATCH_FORMAT,
  type BatchResult,
  batchName,
  RESULT_FORMAT,
  resultName,
  SHARED_FORMAT,
  sharedName,
} from './slurm-files.js';
import { importTask } from './task-address.js';

async function runBatch(folder: string, sharedKey: string, batchKey: string): Promise<BatchResult> {
  const { task, shared } = await loadContainer(join(folder, sharedName(sharedKey)), SHARED_FORMAT);
  const shards = await loadContainer(join(folder, batchName(batchKey)), BATCH_FORMAT);
  console.log(`${task.label}: ${shards.length} shards`);
  const results: unknown[] = [];
  try {
    const run = (await importTask(task)).prepare(shared);
    for (const shard of shards) results.push(await run(shard));
    return { results };
  } catch (error) {
    // Trying again would not mend bad input, so it is a result.
    if (error instanceof InputError) return { results, inputError: error.message };
    throw error;
  }
}

const [folder, sharedKey, batchKey] = process.argv.slice(2);
const resultPath = join(folder, resultName(batchKey));
if (!existsSync(resultPath))
  await saveContainer(resultPath, RESULT_FORMAT, await runBatch(folder, sharedKey, batchKey));

// One task of a job array: node slurm-worker.js FOLDER SHARED_KEY BATCH_KEY
// The result appears whole or not at all, and is the same every time, so the task may be killed or run twice.
import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../../core/errors.js';
import { loadContainer, saveContainer } from '../../store/container.js';
import {
  BATCH_FORMAT,
  type BatchResult,
  batchName,
  FOLDER_LAG_MS,
  RESULT_FORMAT,
  resultName,
  SHARED_FORMAT,
  sharedName,
} from './slurm-files.js';
import { findTask } from './tasks.js';

const FILE_LOOK_MS = 500;

/** This node may not yet see a file that the command has written. */
async function awaitFile(folder: string, name: string): Promise<string> {
  const path = join(folder, name);
  for (let waited = 0; !existsSync(path) && waited < FOLDER_LAG_MS; waited += FILE_LOOK_MS) {
    if (waited === 0) console.log(`Waiting for ${path}`);
    await sleep(FILE_LOOK_MS);
    // Opening the folder makes NFS ask its server whether the folder has changed.
    await readdir(folder);
  }
  return path;
}

async function runBatch(folder: string, sharedKey: string, batchKey: string): Promise<BatchResult> {
  const { label, shared } = await loadContainer(await awaitFile(folder, sharedName(sharedKey)), SHARED_FORMAT);
  const shards = await loadContainer(await awaitFile(folder, batchName(batchKey)), BATCH_FORMAT);
  console.log(`${label}: ${shards.length} shards`);
  const results: unknown[] = [];
  try {
    const run = (await findTask(label)).prepare(shared);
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

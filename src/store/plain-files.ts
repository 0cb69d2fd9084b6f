/** A folder's plain files, such as an experiment's outputs, are ones that users open, edit and pass to commands. */
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../core/errors.js';
import { savedMeanwhileError } from '../io/output/output.js';
import { currentStep } from '../io/output/output-step.js';
import type { Build } from './folder.js';

/** By name, for those of the files that exist. */
export async function digestsOf(folder: string, names: readonly string[]): Promise<Record<string, string>> {
  const digests: Record<string, string> = {};
  for (const name of names) {
    const bytes = await readFile(join(folder, name)).catch(() => undefined);
    if (bytes) digests[name] = createHash('sha256').update(bytes).digest('hex').slice(0, 16);
  }
  return digests;
}

/**
 * Refuses to replace a build whose plain files were edited. Gives the check to make just before it is replaced,
 * which refuses files that the run has read or that were saved in the meantime.
 */
export async function guardPlainFiles(folder: string, build: Build | undefined): Promise<() => Promise<void>> {
  const step = currentStep();
  const names = build?.files ?? [];
  const atStart = await digestsOf(folder, names);
  const edited = Object.keys(atStart).find((name) => build?.digests && build.digests[name] !== atStart[name]);
  if (edited && !step?.force) {
    const message = 'this file has been edited, so it is left alone. Move it, or add --force to replace it.';
    throw new InputError(message, { file: join(folder, edited) });
  }
  return async () => {
    const isRebuiltInPlace = step?.isInput(folder);
    for (const [name, digest] of Object.entries(await digestsOf(folder, names))) {
      if (!isRebuiltInPlace) step?.refuseInput(join(folder, name));
      if (digest !== atStart[name]) throw savedMeanwhileError(join(folder, name));
    }
  };
}

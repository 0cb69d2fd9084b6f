/**
 * Reading a model, treebank or experiment folder. Its manifest names the current data files, whose names carry a
 * fingerprint of their content. Replacing the manifest is therefore the one step that switches to a new build.
 */

import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../core/errors.js';
import type { Sides } from '../corpus/corpus.js';
import { explainFileError } from '../io/file-errors.js';
import { fingerprint } from '../io/fingerprint.js';
import { noteInput } from '../io/output/output-step.js';
import { loadContainer } from './container.js';
import type { ContainerFormat } from './container-reader.js';

export const MANIFEST_NAME = 'twinbank.json';
export const CORRECTIONS_NAME = 'corrections.jsonl';
export const LEARNT_NAME = 'learnt.jsonl';
export const FOLDER_FORMAT = 2;

export type FolderKind = 'model' | 'treebank' | 'experiment';

/** What a finished run left in the folder. */
export interface Build {
  readonly languages: Sides<string>;
  /** The container file of each kind that the folder holds. */
  readonly parts: Readonly<Record<string, string>>;
  /** The plain files of this build, with `/` between folder names. */
  readonly files: readonly string[];
  /** Of those files as they were written, so that an edit shows. */
  readonly digests?: Readonly<Record<string, string>>;
  /** For people: the recipe, the number of pairs and so on. */
  readonly facts: Readonly<Record<string, unknown>>;
}

export interface Manifest {
  readonly format: number;
  readonly kind: FolderKind;
  /** Every file that twinbank wrote here or was about to write. No other is ever replaced or deleted. */
  readonly owned: readonly string[];
  /** Absent until a run has finished. */
  readonly build?: Build;
}

export interface Folder extends Build {
  readonly path: string;
  readonly kind: FolderKind;
}

export function manifestText(manifest: Manifest): string {
  return `${JSON.stringify({ ...manifest, checksum: fingerprint(manifest) }, null, 2)}\n`;
}

/** Undefined when the folder has no manifest. */
export async function readManifest(folder: string): Promise<Manifest | undefined> {
  const file = join(folder, MANIFEST_NAME);
  const damaged = new InputError(
    'this file is damaged or was altered. Copy the folder again, or build it under a new name.',
    { file },
  );
  let stored: Manifest & { checksum: string };
  try {
    stored = { ...JSON.parse(await readFile(file, 'utf8')) };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error instanceof SyntaxError ? damaged : explainFileError(error, folder);
  }
  const { checksum, ...manifest } = stored;
  if (manifest.format > FOLDER_FORMAT) {
    const message = `this folder has the newer format ${manifest.format}, but ${FOLDER_FORMAT} is supported.`;
    throw new InputError(`${message} Upgrade twinbank.`, { file });
  }
  if (checksum !== fingerprint(manifest)) throw damaged;
  return manifest;
}

export async function openFolder(path: string): Promise<Folder> {
  const stats = await stat(path).catch((error) => Promise.reject(explainFileError(error, path)));
  const manifest = stats.isDirectory() ? await readManifest(path) : undefined;
  if (!manifest) {
    const remedy = 'Give the folder that "train", "treebank" or "experiment" wrote.';
    throw new InputError(`this is not a twinbank folder: it has no ${MANIFEST_NAME}. ${remedy}`, { file: path });
  }
  if (!manifest.build) {
    const message = `this ${manifest.kind} was never finished. Run the command that began it again, and it will resume.`;
    throw new InputError(message, { file: path });
  }
  noteInput(path);
  for (const name of [MANIFEST_NAME, CORRECTIONS_NAME, LEARNT_NAME, ...manifest.owned]) noteInput(join(path, name));
  return { path, kind: manifest.kind, ...manifest.build };
}

export function hasPart(folder: Folder, format: ContainerFormat<unknown>): boolean {
  return Object.hasOwn(folder.parts, format.kind);
}

export function loadPart<T>(folder: Folder, format: ContainerFormat<T>): Promise<T> {
  if (!hasPart(folder, format)) {
    throw new InputError(`this ${folder.kind} folder holds no ${format.kind}.`, { file: folder.path });
  }
  return loadContainer(join(folder.path, folder.parts[format.kind]), format);
}

export async function loadPartIfAny<T>(folder: Folder, format: ContainerFormat<T>): Promise<T | undefined> {
  return hasPart(folder, format) ? loadPart(folder, format) : undefined;
}

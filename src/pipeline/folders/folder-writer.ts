import { existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm, rmdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError } from '../../core/errors.js';
import { inBackground, together } from '../../core/executor.js';
import type { Sides } from '../../corpus/corpus.js';
import { PARTIAL_SUFFIX } from '../../io/atomic-file.js';
import { type ContainerFormat, saveContainer } from '../../io/container.js';
import { explainFileError } from '../../io/file-errors.js';
import { fingerprint } from '../../io/fingerprint.js';
import { foreignFileError } from '../../io/overwrite-guard.js';
import { replaceTextFile, type TextPieces } from '../../io/text-output.js';
import type { Runtime } from '../runtime.js';
import { type Job, savedStage } from '../stages.js';
import { FOLDER_FORMAT, type FolderKind, MANIFEST_NAME, type Manifest, manifestText, readManifest } from './folder.js';
import { LOCK_NAME, lockFolder } from './folder-lock.js';

/** Holds the finished stages and parts of a run, until the run itself has finished. */
const WORK_FOLDER = '.twinbank-work';

export interface Part {
  readonly format: ContainerFormat<unknown>;
  readonly value: unknown;
}

export function part<T>(format: ContainerFormat<T>, value: T): Part {
  return { format, value };
}

export interface FolderJob extends Job {
  /** Adds a part that is ready early. It is written while the run goes on, and need not stay in memory. */
  store(part: Part): void;
}

/** The kind and the file name of a part in the work folder. */
type StoredPart = readonly [kind: string, name: string];

async function storePart(work: string, { format, value }: Part): Promise<StoredPart> {
  const name = `${format.kind.replaceAll(' ', '-')}-${fingerprint(value)}.twb`;
  await saveContainer(join(work, name), format, value);
  return [format.kind, name];
}

/** What a run puts in its folder when it ends. */
export interface FolderContents {
  readonly languages: Sides<string>;
  readonly facts: Readonly<Record<string, unknown>>;
  readonly parts?: readonly Part[];
  /** Text by file name, with `/` between folder names. */
  readonly files?: Readonly<Record<string, string | TextPieces>>;
}

/** File managers put these in a folder that has only been looked at. */
const SYSTEM_FILE = /^(?:\.DS_Store|Thumbs\.db|desktop\.ini)$/;

const isLeftOver = (name: string): boolean =>
  SYSTEM_FILE.test(name) || LOCK_NAME.test(name) || name.endsWith(PARTIAL_SUFFIX);

async function checkOwnership(path: string, kind: FolderKind): Promise<Manifest | undefined> {
  const names = await readdir(path);
  const manifest = await readManifest(path);
  if (!manifest && !names.every(isLeftOver)) {
    throw new InputError('this folder holds files that twinbank did not write. Choose a new or empty folder.', {
      file: path,
    });
  }
  if (manifest?.build && manifest.kind !== kind) {
    throw new InputError(`this is a ${manifest.kind} folder. Choose another for the ${kind}.`, { file: path });
  }
  return manifest;
}

function saveManifest(path: string, manifest: Manifest): Promise<void> {
  return replaceTextFile(join(path, MANIFEST_NAME), manifestText(manifest));
}

/** Claims the new names, puts the files in place, switches the manifest, and only then deletes the earlier build. */
async function publish(
  path: string,
  earlier: Manifest,
  contents: FolderContents,
  parts: readonly StoredPart[],
): Promise<void> {
  const { languages, facts, files = {} } = contents;
  const partNames = parts.map(([, name]) => name);
  const names = [...partNames, ...Object.keys(files)];
  const foreign = names.find((name) => !earlier.owned.includes(name) && existsSync(join(path, name)));
  if (foreign) throw foreignFileError(join(path, foreign));
  const owned = [...new Set([...earlier.owned, ...names])];
  await saveManifest(path, { ...earlier, owned });

  for (const name of partNames) await rename(join(path, WORK_FOLDER, name), join(path, name));
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(join(path, name)), { recursive: true });
    await replaceTextFile(join(path, name), text);
  }
  const build = { languages, parts: Object.fromEntries(parts), files: Object.keys(files), facts };
  await saveManifest(path, { ...earlier, owned, build });

  const present = await readdir(path, { recursive: true });
  for (const name of present.map((found) => found.replaceAll('\\', '/'))) {
    const outdated = owned.includes(name) && !names.includes(name);
    if (outdated || name.endsWith(PARTIAL_SUFFIX)) await rm(join(path, name), { force: true });
  }
  await saveManifest(path, { ...earlier, owned: names, build });
}

/**
 * Runs `build` and puts what it gives in the folder. Until that is done, an earlier build stays whole and usable,
 * and a rerun reuses the stages that were finished.
 */
export async function writeFolder<Contents extends FolderContents>(
  path: string,
  kind: FolderKind,
  runtime: Runtime,
  build: (job: FolderJob) => Promise<Contents>,
): Promise<Contents> {
  const work = join(path, WORK_FOLDER);
  const created = await mkdir(path, { recursive: true }).catch((error) => {
    throw error.code === 'EEXIST' ? foreignFileError(path) : explainFileError(error, path);
  });
  await checkOwnership(path, kind);
  const unlock = await lockFolder(path);
  const stored: Promise<StoredPart>[] = [];
  try {
    // Another run may have finished while this one waited for the lock.
    const found = await checkOwnership(path, kind);
    const earlier: Manifest = { format: FOLDER_FORMAT, kind, owned: found?.owned ?? [], build: found?.build };
    let begun: Promise<unknown> | undefined;
    // Nothing is written before it is needed, so that bad input leaves no trace.
    const begin = (): Promise<unknown> => {
      begun ??= saveManifest(path, earlier).then(() => mkdir(work, { recursive: true }));
      return begun;
    };
    const stage = savedStage(work, runtime);
    const store = (part: Part): void => void stored.push(inBackground(begin().then(() => storePart(work, part))));
    const contents = await build({ ...runtime, stage: (...call) => begin().then(() => stage(...call)), store });
    for (const part of contents.parts ?? []) store(part);
    await publish(path, earlier, contents, await together(stored));
    await rm(work, { recursive: true, force: true });
    return contents;
  } finally {
    await Promise.allSettled(stored);
    await unlock();
    // This removes only a folder that is still empty.
    if (created) await rmdir(path).catch(() => {});
  }
}

import { existsSync } from 'node:fs';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError } from '../core/errors.js';
import { inBackground, together } from '../core/executor.js';
import type { Sides } from '../corpus/corpus.js';
import { fingerprint } from '../io/fingerprint.js';
import { claim, isClaim, locksOf, PARTIAL_SUFFIX, partialsOf } from '../io/output/claim.js';
import { inheritAccess, renamePatiently, replaceOwnFiles } from '../io/output/partial-file.js';
import { type Temporary, temporaryFolder } from '../io/output/temporary.js';
import { type TextPieces, utf8Bytes } from '../io/text-output.js';
import type { Runtime } from '../runtime/runtime.js';
import { type Job, savedStage, WORK_FOLDER } from '../runtime/stages.js';
import { saveContainer } from './container.js';
import type { ContainerFormat } from './container-reader.js';
import { FOLDER_FORMAT, type FolderKind, MANIFEST_NAME, type Manifest, manifestText, readManifest } from './folder.js';
import { digestsOf, guardPlainFiles } from './plain-files.js';

export interface FolderJob extends Job {
  /** Adds a part to the folder. It is written while the run goes on, and need not stay in memory. */
  store<T>(format: ContainerFormat<T>, value: T): void;
}

/** The kind and the file name of a part in the work folder. */
type StoredPart = readonly [kind: string, name: string];

async function storePart<T>(work: string, format: ContainerFormat<T>, value: T): Promise<StoredPart> {
  const name = `${format.kind.replaceAll(' ', '-')}-${fingerprint(value)}.twb`;
  await saveContainer(join(work, name), format, value);
  return [format.kind, name];
}

/** What a run puts in its folder when it ends, beside the parts that it has stored. */
export interface FolderContents {
  readonly languages: Sides<string>;
  readonly facts: Readonly<Record<string, unknown>>;
  /** Text by file name, with `/` between folder names. */
  readonly files?: Readonly<Record<string, string | TextPieces>>;
}

/** File managers put these in a folder that has only been looked at. */
const SYSTEM_FILE = /^(?:\.DS_Store|Thumbs\.db|desktop\.ini)$/;

async function checkOwnership(path: string, kind: FolderKind): Promise<Manifest | undefined> {
  const names = await readdir(path);
  const manifest = await readManifest(path);
  const isLeftOver = (name: string): boolean =>
    SYSTEM_FILE.test(name) || isClaim(name, locksOf(path)) || name.endsWith(PARTIAL_SUFFIX);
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

/** The manifest and any plain files change together. */
function saveManifest(path: string, manifest: Manifest, files: FolderContents['files'] = {}): Promise<void> {
  const texts = Object.entries({ ...files, [MANIFEST_NAME]: manifestText(manifest) });
  return replaceOwnFiles(texts.map(([name, text]) => [join(path, name), utf8Bytes(text)]));
}

/** Removes the `owned` files that are not `current`, and what killed runs left of any. */
async function removeOutdated(path: string, owned: readonly string[], current: readonly string[]): Promise<void> {
  const partials = [MANIFEST_NAME, ...owned].map(partialsOf);
  for (const found of await readdir(path, { recursive: true })) {
    const name = found.replaceAll('\\', '/');
    const isOutdated = owned.includes(name) && !current.includes(name);
    if (isOutdated || partials.some((names) => isClaim(name, names))) await rm(join(path, name), { force: true });
  }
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
  if (foreign) {
    const message = 'twinbank did not write this file, so it is left alone. Move it, and run the command again.';
    throw new InputError(message, { file: join(path, foreign) });
  }
  const owned = [...new Set([...earlier.owned, ...names])];
  await saveManifest(path, { ...earlier, owned });

  for (const [kind, name] of parts) {
    const replaced = earlier.build?.parts[kind];
    if (replaced) inheritAccess(join(path, WORK_FOLDER, name), join(path, replaced));
    renamePatiently(join(path, WORK_FOLDER, name), join(path, name));
  }
  for (const name of Object.keys(files)) await mkdir(dirname(join(path, name)), { recursive: true });
  const build = { languages, parts: Object.fromEntries(parts), files: Object.keys(files), facts };
  await saveManifest(path, { ...earlier, owned, build }, files);

  await removeOutdated(path, owned, names);
  const digests = build.files.length > 0 ? await digestsOf(path, build.files) : undefined;
  await saveManifest(path, { ...earlier, owned: names, build: { ...build, digests } });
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
  const folder = temporaryFolder(path);
  const stored: Promise<StoredPart>[] = [];
  let lock: Temporary | undefined;
  try {
    await checkOwnership(path, kind);
    lock = await claim(locksOf(path), path);
    // Another run may have finished while this one waited for the lock.
    const found = await checkOwnership(path, kind);
    const earlier: Manifest = { format: FOLDER_FORMAT, kind, owned: found?.owned ?? [], build: found?.build };
    const checkPlainFiles = await guardPlainFiles(path, earlier.build);
    let begun: Promise<unknown> | undefined;
    // Nothing is written before it is needed, so that bad input leaves no trace.
    const begin = (): Promise<unknown> => {
      begun ??= saveManifest(path, earlier).then(() => mkdir(work, { recursive: true }));
      return begun;
    };
    const stage = savedStage(work, runtime);
    const store: FolderJob['store'] = (format, value) =>
      stored.push(inBackground(begin().then(() => storePart(work, format, value))));
    const contents = await build({ ...runtime, stage: (...call) => begin().then(() => stage(...call)), store });
    const parts = await together(stored);
    await checkPlainFiles();
    await publish(path, earlier, contents, parts);
    await rm(work, { recursive: true, force: true });
    return contents;
  } finally {
    await Promise.allSettled(stored);
    lock?.remove();
    folder.remove();
  }
}

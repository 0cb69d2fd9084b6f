import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { crc32 } from 'node:zlib';
import { onTestFinished } from 'vitest';

/** A folder that holds `files` and is removed after the running test. Gives a function from name to path. */
export function scratch(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'twinbank-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name = '') => join(folder, name);
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), contents);
  }
  return path;
}

/** A checksum of every file under a folder, by name. */
export function folderChecksums(folder: string) {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
    statSync(join(folder, name)).isFile(),
  );
  return Object.fromEntries(names.map((name) => [name, crc32(readFileSync(join(folder, name)))]));
}

/** The stem of the built-in example's training files. */
export const KITCHEN = fileURLToPath(new URL('../../examples/kitchen/train', import.meta.url));

// Copies of the build in which constants have other values. `thresholds` gives them by module, and then by name.
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect } from 'vitest';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

const builds = new Map();
const buildsFolder = mkdtempSync(join(tmpdir(), 'twinbank-test-'));
afterAll(() => rmSync(buildsFolder, { recursive: true }));

/** Tests that lower the same thresholds, and edit nothing else, share a build. */
export function loweredBuild(thresholds, edits?) {
  if (edits) return makeBuild(thresholds, edits);
  if (!builds.has(thresholds)) builds.set(thresholds, makeBuild(thresholds, {}));
  return builds.get(thresholds);
}

function makeBuild(thresholds, edits) {
  const folder = mkdtempSync(join(buildsFolder, 'build-'));
  const path = (name) => join(folder, name);
  for (const name of ['dist', 'package.json']) cpSync(ROOT + name, path(name), { recursive: true });
  for (const name of ['node_modules', 'models']) symlinkSync(ROOT + name, path(name), 'junction');
  const replace = (module, pattern, text) => {
    const code = readFileSync(path(`dist/${module}.js`), 'utf8');
    expect(code.search(pattern), `${pattern} in ${module}`).not.toBe(-1);
    writeFileSync(path(`dist/${module}.js`), code.replace(pattern, text));
  };
  for (const [module, constants] of Object.entries(thresholds)) {
    for (const [name, value] of Object.entries(constants)) {
      replace(module, new RegExp(`(?<=const ${name} = )[^;]+`), String(value));
    }
  }
  for (const [module, [pattern, text]] of Object.entries(edits)) replace(module, pattern, text);
  // The command and the worker are bundled, so both are started from their modules.
  writeFileSync(path('dist/runtime/executors/thread-worker.js'), "export { default } from './run-shard.js';");
  return path('dist/cli/program.js');
}

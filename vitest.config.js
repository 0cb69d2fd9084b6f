import { dirname, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';

const ROOT = fileURLToPath(new URL('.', import.meta.url));

/**
 * In the mode `built`, tests import the build in place of `src/`. Node then loads it as users do, while Vitest would
 * compile each module again, and turn every imported name in a hot loop into a call.
 */
const importTheBuild = {
  name: 'import-the-build',
  enforce: 'pre',
  resolveId(id, importer) {
    if (!importer || !id.startsWith('.')) return undefined;
    const [folder, ...rest] = relative(ROOT, resolve(dirname(importer), id)).split(sep);
    return folder === 'src' ? join(ROOT, 'dist', ...rest) : undefined;
  },
};

/** A file runs on one core, so one of these would leave the others idle if it started late. */
const SLOWEST = /large-corpus|train-and-translate|interruptions/;

class SlowestFirst extends BaseSequencer {
  async sort(files) {
    const isSlow = ({ moduleId }) => Number(SLOWEST.test(moduleId));
    return (await super.sort(files)).sort((a, b) => isSlow(b) - isSlow(a));
  }
}

export const testOptions = {
  include: ['test/**/*.test.ts'],
  setupFiles: ['test/support/setup.ts'],
  isolate: false,
  // The default leaves a core idle, which is half of a small machine.
  maxWorkers: '100%',
  sequence: { sequencer: SlowestFirst },
  server: { deps: { external: [/[\\/]dist[\\/]/] } },
  testTimeout: 120_000,
  hookTimeout: 120_000,
};

export default defineConfig(({ mode }) => ({ plugins: mode === 'built' ? [importTheBuild] : [], test: testOptions }));

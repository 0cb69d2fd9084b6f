import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const CLI = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));

/** Runs the built command, as a user would, and gives its standard output. */
export function twinbank(args, input = '', options = {}) {
  return execFileSync(process.execPath, [CLI, ...args, '--quiet'], {
    input,
    encoding: 'utf8',
    maxBuffer: 1 << 29,
    ...options,
  });
}

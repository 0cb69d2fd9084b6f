import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../support/files.js';

test('a kernel is compiled again when a file that it imports has changed', () => {
  const path = scratch({ 'src/answer.kernel.ts': "export { answer } from './layout';\n" });
  const buildWith = (answer: number): string => {
    writeFileSync(path('src/layout.ts'), `export function answer(): i32 { return ${answer}; }\n`);
    execFileSync(process.execPath, [resolve('scripts/build-kernels.js')], { cwd: path() });
    return readFileSync(path('src/answer.kernel.generated.ts'), 'utf8');
  };
  expect(buildWith(1)).not.toBe(buildWith(2));
});

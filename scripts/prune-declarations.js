// Removes the type declarations that no entry point of the package reaches, since no user can import them.
import { execSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';

const entries = Object.values(JSON.parse(readFileSync('package.json', 'utf8')).exports).map(({ types }) => types);
const listed = execSync(`tsc --ignoreConfig --listFilesOnly --module nodenext ${entries.join(' ')}`, {
  encoding: 'utf8',
});
const reached = new Set(listed.split(/\r?\n/).map((path) => resolve(path)));

for (const name of readdirSync('dist', { recursive: true })) {
  const path = resolve('dist', name);
  if (path.endsWith('.d.ts') && !reached.has(path)) rmSync(path);
}

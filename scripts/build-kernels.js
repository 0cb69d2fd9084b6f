// Compiles each AssemblyScript `x.kernel.ts` into `x.kernel.generated.ts`, which holds its WebAssembly bytes.
// Embedding the bytes lets algorithms load a kernel without touching the file system.
// The files that only a kernel imports lie in `kernel` folders, which `tsc` passes over.
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** A kernel's file, and all that it imports, directly or not. */
function filesOf(source) {
  const files = new Set([source]);
  for (const file of files) {
    for (const [, path] of readFileSync(file, 'utf8').matchAll(/ from '(\..*)';/g))
      files.add(join(dirname(file), `${path}.ts`));
  }
  return [...files];
}

for (const name of readdirSync('src', { recursive: true }).filter((file) => file.endsWith('.kernel.ts'))) {
  const source = join('src', name);
  const generated = source.replace(/\.ts$/, '.generated.ts');
  if (filesOf(source).every((file) => modified(generated) > modified(file))) continue;
  const { default: asc } = await import('assemblyscript/asc');
  let bytes;
  const flags = '--outFile kernel.wasm -O3 --noAssert --runtime stub --enable simd --use abort='.split(' ');
  const { error, stderr } = await asc.main([source, ...flags], {
    writeFile: (_, contents) => {
      bytes = contents;
    },
  });
  if (error) throw new Error(stderr.toString());
  writeFileSync(generated, `export const wasm: Uint8Array<ArrayBuffer> = Uint8Array.from([${bytes.join()}]);\n`);
}

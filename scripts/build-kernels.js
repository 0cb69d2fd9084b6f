// Compiles each AssemblyScript `x.kernel.ts` into `x.kernel.generated.ts`, which holds its WebAssembly bytes.
// Embedding the bytes lets algorithms load a kernel without touching the file system.
// A kernel of several files keeps the others in a `kernel` folder beside it.
import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

for (const name of readdirSync('src', { recursive: true }).filter((file) => file.endsWith('.kernel.ts'))) {
  const source = join('src', name);
  const generated = source.replace(/\.ts$/, '.generated.ts');
  const folder = join(dirname(source), 'kernel');
  const parts = existsSync(folder) ? readdirSync(folder).map((part) => join(folder, part)) : [];
  if ([source, ...parts].every((file) => modified(generated) > modified(file))) continue;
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

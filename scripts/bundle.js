// Bundles the workbench's page, and the libraries that are too large to install for the little that is used of them.
// Bundled code must carry its licence, so those are gathered too.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

const BUNDLED_LIBRARIES = ['hono', '@hono/node-server', 'zod'];
const OPTIONS = { bundle: true, format: 'esm', metafile: true, logLevel: 'warning' };

const isBundled = (specifier) => BUNDLED_LIBRARIES.some((name) => `${specifier}/`.startsWith(`${name}/`));

function bundlePage(folder, names, outdir) {
  return build({
    ...OPTIONS,
    entryPoints: names.map((name) => join(folder, name)),
    entryNames: '[name]',
    outdir,
    loader: { '.html': 'copy', '.svg': 'copy' },
    minify: true,
  });
}

/** Rewrites each compiled module that imports such a library, so that it imports a copy in dist/libraries. */
function bundleLibraries() {
  const importsOf = (path) => [...readFileSync(path, 'utf8').matchAll(/(?:from |import\()'([^']+)'/g)];
  const modules = readdirSync('dist', { recursive: true })
    .map((name) => join('dist', name))
    .filter((path) => path.endsWith('.js') && importsOf(path).some(([, specifier]) => isBundled(specifier)));
  const keepOtherImports = ({ path, importer }) => {
    return importer.startsWith(join(process.cwd(), 'dist')) && !isBundled(path) ? { external: true } : null;
  };
  return build({
    ...OPTIONS,
    entryPoints: modules,
    outbase: 'dist',
    outdir: 'dist',
    allowOverwrite: true,
    splitting: true,
    chunkNames: 'libraries/[hash]',
    platform: 'node',
    plugins: [{ name: 'keep-other-imports', setup: (hooks) => hooks.onResolve({ filter: /./ }, keepOtherImports) }],
  });
}

function licenceOf(folder) {
  const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const file = readdirSync(folder).find((found) => /^licen[cs]e/i.test(found));
  if (!file) throw new Error(`${name} is bundled, but has no licence file.`);
  return `${name} ${version}\n\n${readFileSync(join(folder, file), 'utf8').trim()}\n`;
}

function writeLicences(path, { metafile }) {
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
  const folders = new Set(inputs.flatMap((input) => input.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  writeFileSync(path, [...folders].sort().map(licenceOf).join('\n\n'));
}

writeLicences('dist/libraries/licences.txt', await bundleLibraries());
writeLicences(
  'dist/workbench/licences.txt',
  await bundlePage('src/web', ['index.html', 'icon.svg', 'main.tsx', 'styles/main.css'], 'dist/workbench'),
);

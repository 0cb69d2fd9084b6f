// Bundles all that runs in a browser, and the libraries that are too large to install for the little that is used.
// Bundled code must carry its licence, so those are gathered too.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, relative, sep } from 'node:path';
import { build } from 'esbuild';

const BUNDLED_LIBRARIES = ['hono', '@hono/node-server', 'zod'];
const OPTIONS = { bundle: true, format: 'esm', metafile: true, logLevel: 'warning' };

const isBundled = (specifier) => BUNDLED_LIBRARIES.some((name) => `${specifier}/`.startsWith(`${name}/`));

function bundleForBrowser(folder, names, options) {
  return build({
    ...OPTIONS,
    entryPoints: names.map((name) => join(folder, name)),
    entryNames: '[name]',
    loader: { '.html': 'copy', '.svg': 'copy' },
    minify: true,
    ...options,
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

/**
 * Those that nearly every command needs, and that come as many small modules. Also flatqueue, since an ES module that
 * is loaded on demand loses its default export.
 */
const COMMAND_LIBRARIES = /^(?:@exodus|@formatjs|encoding-sniffer|entities|pure-rand)\/|^flatqueue$/;

/** Keeps every other import out of the bundle, and loads it only when the module that needs it first runs. */
function requireOnDemand(hooks) {
  hooks.onResolve({ filter: /^[^.]/ }, ({ path, kind }) => {
    if (kind === 'entry-point' || COMMAND_LIBRARIES.test(path)) return null;
    return kind === 'dynamic-import' ? { external: true } : { path, namespace: 'on-demand' };
  });
  hooks.onResolve({ filter: /\.\/libraries\// }, ({ path }) => ({
    path: `../libraries/${basename(path)}`,
    namespace: 'on-demand',
  }));
  hooks.onLoad({ filter: /./, namespace: 'on-demand' }, ({ path }) => ({
    contents: `module.exports = requireOnDemand(${JSON.stringify(path)});`,
  }));
}

/** Worker threads and cluster jobs load the modules themselves, so `import.meta.url` must still point at those. */
function keepModuleUrls(hooks) {
  hooks.onLoad({ filter: /\.js$/, namespace: 'file' }, ({ path }) => {
    const url = `new URL(${JSON.stringify(relative('dist/cli', path).replaceAll(sep, '/'))}, import.meta.url).href`;
    return { contents: readFileSync(path, 'utf8').replaceAll('import.meta.url', url) };
  });
}

/** Rewrites the command as one file, which starts much sooner than its hundreds of modules do. */
function bundleCommand() {
  const banner = [
    "import { createRequire as makeRequire } from 'node:module';",
    'const requireOnDemand = makeRequire(import.meta.url);',
  ];
  return build({
    ...OPTIONS,
    entryPoints: ['dist/cli/main.js'],
    outdir: 'dist/cli',
    allowOverwrite: true,
    platform: 'node',
    banner: { js: banner.join('\n') },
    plugins: [requireOnDemand, keepModuleUrls].map((setup) => ({ name: setup.name, setup })),
  });
}

function licenceOf(folder) {
  const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const file = readdirSync(folder).find((found) => /^licen[cs]e/i.test(found));
  if (!file) throw new Error(`${name} is bundled, but has no licence file.`);
  return `${name} ${version}\n\n${readFileSync(join(folder, file), 'utf8').trim()}\n`;
}

function writeLicences(outdir, { metafile }) {
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
  const folders = new Set(inputs.flatMap((input) => input.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  writeFileSync(join(outdir, 'licences.txt'), [...folders].sort().map(licenceOf).join('\n\n'));
}

async function bundleSite() {
  // Unlike a module, a classic script runs from a file, and can then say that the page needs a server.
  const options = { outdir: 'dist/site', format: 'iife' };
  const names = ['index.html', '../icon.svg', 'main.tsx', 'main.css', 'worker.ts'];
  const page = await bundleForBrowser('src/web/site', names, options);
  const sha256 = (bytes) => createHash('sha256').update(bytes).digest('base64');
  const digests = Object.keys(page.metafile.outputs).map((path) => [
    basename(path),
    `sha256-${sha256(readFileSync(path))}`,
  ]);
  const files = JSON.stringify(Object.fromEntries(digests));
  const define = { PAGE_FILES: files, PAGE_VERSION: JSON.stringify(sha256(files)) };
  await bundleForBrowser('src/web/site', ['service-worker.ts'], { ...options, define });
  return page;
}

const WORKBENCH = ['index.html', 'icon.svg', 'main.tsx', 'styles/main.css'];

writeLicences('dist/libraries', await bundleLibraries());
writeLicences('dist/cli', await bundleCommand());
writeLicences('dist/workbench', await bundleForBrowser('src/web', WORKBENCH, { outdir: 'dist/workbench' }));
writeLicences(
  'dist/browser',
  await bundleForBrowser('src', ['browser.ts'], { outdir: 'dist/browser', entryNames: 'index' }),
);
writeLicences('dist/site', await bundleSite());

// Bundles all that runs in a browser, and the libraries that are too large to install for the little that is used.
// Bundled code must carry its licence, so those are gathered too.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, relative, sep } from 'node:path';
import { build } from 'esbuild';
import { rolldown } from 'rolldown';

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

const ENTRIES = ['cli/main', 'runtime/executors/thread-worker'];
/** Libraries that find their own files, or that only one kind of document needs. Any other is bundled. */
const EXTERNAL = ['piscina', 'jsonc-parser', 'htmlparser2', '@lezer/markdown', 'yauzl', 'yazl', /\.\/libraries\//];
const CHUNKS = 'dist/chunks';
/**
 * Each file costs a millisecond to load, so modules that are used together share one. A group holds these modules and
 * all that they import, less what an earlier group holds. No two groups can thus import each other.
 */
const CHUNK_GROUPS = {
  data: /dist.(?:core.|corpus.(?:corpus|filter|links)|phrases.phrase-table|syntax.(?:tags|trees)|text.(?:tokenizer|casing))/,
  ngrams: /dist.lm.kneser-ney/,
  markup: /dist.message.(?:access-keys|plurals|soft-features)/,
  parser: /dist.syntax.parser.parser/,
  translator: /dist.translate.translate-task/,
  command: /dist.cli.(?:context|corpus-options|options)/,
  store: /dist.store.(?:formats|folder\.)/,
};

/** A chunk finds files, such as the package's models, from the place of the module that it was made from. */
const keepModuleUrls = {
  name: 'keep-module-urls',
  transform(code, path) {
    const url = `new URL(${JSON.stringify(relative(CHUNKS, path).replaceAll(sep, '/'))}, import.meta.url).href`;
    return code.replaceAll('import.meta.url', url);
  },
};

/** The program imports a command by its name, which a bundler cannot follow. */
const listCommands = {
  name: 'list-commands',
  transform: (code) =>
    code.replace(/import\(`\.\/commands\/\$\{name\}\.js`\)/, () => {
      const files = readdirSync('dist/cli/commands').filter((file) => file.endsWith('.js'));
      const loaders = files.map((file) => `'${basename(file, '.js')}': () => import('./commands/${file}')`);
      return `({ ${loaders.join(', ')} })[name]()`;
    }),
};

/**
 * Rewrites the command and the worker thread as a few shared chunks, which start much sooner than hundreds of modules
 * do. esbuild would turn each module's constants into variables, which V8 does not fold into the hot loops.
 */
async function bundleCommand() {
  const bundle = await rolldown({
    input: Object.fromEntries(ENTRIES.map((name) => [name, `dist/${name}.js`])),
    platform: 'node',
    external: EXTERNAL,
    plugins: [keepModuleUrls, listCommands],
  });
  const groups = Object.entries(CHUNK_GROUPS).map(([name, test], index, all) => ({
    name,
    test,
    priority: all.length - index,
  }));
  const { output } = await bundle.write({
    dir: 'dist',
    chunkFileNames: 'chunks/[name]-[hash].js',
    codeSplitting: { groups },
    comments: false,
  });
  return output.flatMap((chunk) => chunk.moduleIds);
}

function licenceOf(folder) {
  const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const file = readdirSync(folder).find((found) => /^licen[cs]e/i.test(found));
  if (!file) throw new Error(`${name} is bundled, but has no licence file.`);
  return `${name} ${version}\n\n${readFileSync(join(folder, file), 'utf8').trim()}\n`;
}

const inputsOf = ({ metafile }) => Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));

function writeLicences(outdir, inputs) {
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

writeLicences('dist/libraries', inputsOf(await bundleLibraries()));
writeLicences(CHUNKS, await bundleCommand());
writeLicences('dist/workbench', inputsOf(await bundleForBrowser('src/web', WORKBENCH, { outdir: 'dist/workbench' })));
writeLicences(
  'dist/browser',
  inputsOf(await bundleForBrowser('src', ['browser.ts'], { outdir: 'dist/browser', entryNames: 'index' })),
);
writeLicences('dist/site', inputsOf(await bundleSite()));

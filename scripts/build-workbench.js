// Bundles the workbench's page, with preact inside it, so that the installed package serves it offline.
import { build } from 'esbuild';

await build({
  entryPoints: ['index.html', 'icon.svg', 'main.tsx', 'styles/main.css'].map((name) => `src/web/${name}`),
  entryNames: '[name]',
  outdir: 'dist/workbench',
  loader: { '.html': 'copy', '.svg': 'copy' },
  bundle: true,
  minify: true,
  format: 'esm',
  logLevel: 'warning',
});

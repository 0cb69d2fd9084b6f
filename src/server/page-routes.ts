import { readFile } from 'node:fs/promises';
import { Hono } from 'hono';
import { packagePath } from '../runtime/package-info.js';

const FILES = [
  ['/', 'index.html', 'text/html'],
  ['/main.js', 'main.js', 'text/javascript'],
  ['/main.css', 'main.css', 'text/css'],
  ['/icon.svg', 'icon.svg', 'image/svg+xml'],
];

export const isPagePath = (asked: string): boolean => FILES.some(([path]) => path === asked);

/** The page's own files, by name: no request chooses a path. */
export function pageRoutes(): Hono {
  const routes = new Hono();
  for (const [path, name, type] of FILES) {
    routes.get(path, async (context) =>
      context.body(await readFile(packagePath(`dist/workbench/${name}`), 'utf8'), 200, {
        'Content-Type': `${type}; charset=utf-8`,
      }),
    );
  }
  return routes;
}

/** Serves the page's own files without a network. The model is the other worker's concern. */

import { SITE_LICENCES } from '../../formats/site.js';

/** The build supplies each file's digest. A new page thus changes this script, which makes browsers install it. */
declare const PAGE_FILES: Readonly<Record<string, string>>;
declare const PAGE_VERSION: string;

/** TypeScript cannot load a service worker's types beside a page's. */
interface WorkerEvent {
  readonly request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  addEventListener(name: 'install' | 'activate' | 'fetch', listener: (event: WorkerEvent) => void): void;
  skipWaiting(): Promise<void>;
};

const FOLDER = new URL('.', location.href).href;
const CACHE_PREFIX = `twinbank page ${FOLDER} `;
const CACHE_NAME = CACHE_PREFIX + PAGE_VERSION;

/** A file that has not been uploaded yet fails its digest, and the earlier page stays until the next visit. */
async function savePage(): Promise<void> {
  const cache = await caches.open(CACHE_NAME);
  for (const [name, digest] of Object.entries({ ...PAGE_FILES, [SITE_LICENCES]: '' })) {
    // Some hosts add to a page's HTML.
    const response = await fetch(name, { cache: 'reload', integrity: name === 'index.html' ? '' : digest });
    if (!response.ok) throw new Error(`${name} is missing.`);
    // Some redirect index.html to its folder, and a browser opens no redirected response but a copy of it.
    await cache.put(name, new Response(response.body, { headers: response.headers }));
  }
  await self.skipWaiting();
}

async function removeEarlierPages(): Promise<void> {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE_NAME);
  await Promise.all(earlier.map((name) => caches.delete(name)));
}

self.addEventListener('install', (event) => event.waitUntil(savePage()));
self.addEventListener('activate', (event) => event.waitUntil(removeEarlierPages()));
self.addEventListener('fetch', (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const name = (origin + pathname).replace(FOLDER, '') || 'index.html';
  const savedCopy = async (): Promise<Response> =>
    (await caches.match(name, { cacheName: CACHE_NAME })) ?? fetch(event.request);
  if (Object.hasOwn(PAGE_FILES, name)) event.respondWith(savedCopy());
  // These change with the model, so the saved copy is only for when there is no connection.
  else if (name === SITE_LICENCES) event.respondWith(fetch(event.request).catch(savedCopy));
});

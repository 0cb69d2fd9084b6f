/** Downloads the site's model, and keeps it on the device. */
import { SITE_FACTS, SITE_MODEL, type SiteFacts } from '../../formats/site.js';

export interface ModelFile {
  readonly facts: SiteFacts;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

/** Caches are shared by all of a host's pages, and a team may have a site for each direction. */
const CACHE_NAME = `twinbank model ${new URL('.', location.href)}`;
/** The facts travel with the bytes, so that one write replaces both. */
const FACTS_HEADER = 'X-Facts';

async function fetchFresh(name: string): Promise<Response> {
  const response = await fetch(name, { cache: 'no-store' }).catch(() => {
    throw new Error('There is no connection to the site.');
  });
  if (!response.ok) throw new Error(`The site does not have its file ${name} (status ${response.status}).`);
  return response;
}

export async function fetchFacts(): Promise<SiteFacts> {
  return (await fetchFresh(SITE_FACTS)).json();
}

async function sha256Of(bytes: BufferSource): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export async function downloadModel(facts: SiteFacts, onProgress: (received: number) => void): Promise<ModelFile> {
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      received += chunk.length;
      onProgress(received);
      controller.enqueue(chunk);
    },
  });
  // The query gets past a copy of the earlier model in the host's own caches.
  const { body } = await fetchFresh(`${SITE_MODEL}?${facts.sha256}`);
  const bytes = new Uint8Array(await new Response(body?.pipeThrough(counter)).arrayBuffer());
  // Halfway through an upload, the old model would be saved as the new one, for good. Plain HTTP saves nothing.
  if (isSecureContext && (await sha256Of(bytes)) !== facts.sha256) {
    const fault = `The site's ${SITE_MODEL} is incomplete, or is not the one that ${SITE_FACTS} describes.`;
    throw new Error(`${fault} The site may be in the middle of an update, so try again later.`);
  }
  return { facts, bytes };
}

/** Fails where the browser offers no storage, or too little. */
export async function saveModel({ facts, bytes }: ModelFile): Promise<void> {
  const headers = { [FACTS_HEADER]: encodeURIComponent(JSON.stringify(facts)) };
  await (await caches.open(CACHE_NAME)).put(SITE_MODEL, new Response(bytes, { headers }));
}

export async function savedModel(): Promise<ModelFile | undefined> {
  const saved = await caches.match(SITE_MODEL, { cacheName: CACHE_NAME });
  if (!saved) return undefined;
  const facts: SiteFacts = JSON.parse(decodeURIComponent(saved.headers.get(FACTS_HEADER) ?? ''));
  return { facts, bytes: new Uint8Array(await saved.arrayBuffer()) };
}

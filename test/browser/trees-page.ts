import type { BrowserContextOptions, Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { serveWorkbench } from '../../src/server/serve.js';
import { loadTreebank } from '../../src/store/treebank-folder.js';
import { scratch } from '../support/files.js';
import { callApi } from '../support/server.js';
import { linkTexts, type PairSketch, saveTreebank, treebankOf } from '../workbench/treebanks.js';
import { useBrowser } from './browser.js';

/** Gives `show`, which serves some pairs and opens Trees on them. */
export function useTrees() {
  const open = useBrowser();
  const openTab = async (url: string, options: BrowserContextOptions = {}) => {
    const page = await open(url, options);
    // A narrow window may show only the list, with its first pair loaded out of sight.
    await page.locator('h1').waitFor({ state: 'attached' });
    if (await page.locator('h1').isVisible()) await page.locator('.diagram').waitFor();
    return page;
  };
  const show = async (pairs: PairSketch[], address = '', options: BrowserContextOptions = {}) => {
    const folder = await saveTreebank(scratch()('bank'), treebankOf(pairs));
    const server = await serveWorkbench(folder, { port: 0 });
    let closed: Promise<void> | undefined;
    const stop = () => (closed ??= server.close());
    onTestFinished(stop);
    const call = callApi(server.url);
    return {
      page: await openTab(`${server.url}#/trees${address}`, options),
      stop,
      call,
      stored: async () => linkTexts(await loadTreebank(folder), 0),
      /** The numbers, from 1, of the pairs whose edits stand, newest first. */
      editedPairs: async () => (await call('GET', 'corrections')).body.edits.map(({ pairs }) => pairs[0] + 1),
    };
  };
  return { show, openTab };
}

export const node = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
export const texts = (page: Page, selector: string) => expect.poll(() => page.locator(selector).allTextContents());

export async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Waits until this pair, counted from 1, is drawn and takes edits. */
export async function arrive(page: Page, pair: number) {
  await texts(page, '.pair[aria-busy=false]:has(.diagram) h1').toEqual([`Pair ${pair}`]);
}

/** Keeps the page's matching requests from the server until the function that it gives is called. */
export async function hold(page: Page, url: RegExp, then: 'continue' | 'abort' = 'continue') {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(url, (route) => released.then(() => route[then]()));
  return release;
}

/** Pairs like `sketch`, each with a text of its own, since an edit applies to every copy of a pair. */
export const variantsOf = (sketch: PairSketch, count: number) =>
  Array.from({ length: count }, (_, at) => ({ ...sketch, source: sketch.source.replace('Suppe', `Suppe${at + 1}`) }));

const FORTY_WORDS = Array.from({ length: 10 }).reduce<string>(
  (rest, _, at) => `[VP V/Gemüsesuppe [PP P/mit [NP A/frischem N/${at === 0 ? 'Salz' : 'Brot'}]] ${rest}]`,
  '',
);
/** Its last word is `Salz`. */
export const LONG: PairSketch = { source: FORTY_WORDS, target: FORTY_WORDS, links: '0-0 2-2' };

import { appendFileSync, copyFileSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { LEAST_TRAINED_SIMILARITY } from '../../src/learning/example-finder.js';
import { twinbank } from '../support/cli.js';
import { KITCHEN, scratch } from '../support/files.js';
import { newSentences } from '../support/new-sentences.js';
import { OTHER_MACHINE, useBrowser } from './browser.js';
import { staticHost } from './static-host.js';

const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
const SAVED = 'Works without a connection';
const SAUCE = 'Die Soße ist zu heiß.';

const open = useBrowser();
const models = mkdtempSync(join(tmpdir(), 'twinbank-test-'));

beforeAll(() => {
  for (const [to, recipe] of [
    ['en', 'best'],
    ['es', 'paper'],
  ]) {
    const args = ['train', KITCHEN, '--from', 'de', '--to', to, '--recipe', recipe, '--out', join(models, to)];
    expect(twinbank(args).status).toBe(0);
  }
});
afterAll(() => rmSync(models, { recursive: true }));

function exportSite(model: string, out: string, ...options: string[]) {
  expect(twinbank(['export', join(models, model), '--format', 'site', '--out', out, ...options]).status).toBe(0);
}

function commandLines(model: string, lines: string[]) {
  const { stdout } = twinbank(['translate', join(models, model), '--json'], { input: `${lines.join('\n')}\n` });
  return stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** The site lies in a subfolder of its host. */
async function hostedSite() {
  const path = scratch();
  exportSite('en', path('team'));
  const host = await staticHost(path());
  return { ...host, path, site: `${host.url}team/` };
}

/** The host allows long caching, which would hide a file that the site has not saved itself. */
async function clearHttpCache(page: Page) {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Network.clearBrowserCache');
}

async function translated(page: Page, text: string) {
  await page.getByLabel('German').fill(text);
  await page.locator('.draft[aria-busy=false] .line').first().waitFor({ timeout: 60_000 });
  return page.locator('.line').allTextContents();
}

test("with the network off, the site gives the command's translations and warnings for 100 new sentences", async () => {
  const { site, asked, stop } = await hostedSite();
  const page = await open(site, PHONE);
  await page.getByText(SAVED).waitFor();
  expect(asked.filter((path) => path.endsWith('.twb'))).toHaveLength(1);

  stop();
  await page.context().setOffline(true);
  await clearHttpCache(page);
  await page.goto(`${site}?from=a-message`);
  await page.getByText(SAVED).waitFor();

  // A sentence is new if the corpus has no match near enough for the command to repair.
  const candidates = newSentences();
  const expected = commandLines('en', candidates)
    .map((line, at) => ({ ...line, sentence: candidates[at] }))
    .filter(({ match }) => !match || match.similarity < LEAST_TRAINED_SIMILARITY)
    .slice(0, 100);
  const sentences = expected.map(({ sentence }) => sentence);
  expect(new Set(sentences).size).toBe(100);
  expect(await translated(page, sentences.join('\n'))).toEqual(expected.map((line) => line.translation));
  const warnings = expected.flatMap((line) => line.warnings.map(({ message }) => message));
  expect(warnings.length).toBeGreaterThan(0);
  expect(await page.locator('.warning').allTextContents()).toEqual(warnings);
  expect(await page.evaluate(() => typeof SharedArrayBuffer)).toBe('undefined');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
});

test('text stays text, an overlong line is refused alone, and Copy leaves out the warnings', async () => {
  const page = await open((await hostedSite()).site, { permissions: ['clipboard-read', 'clipboard-write'] });
  const markup = '<img src="icon.svg"> <b>xqz wvk jjq qqp</b> &amp;';
  const lines = await translated(page, [markup, '', 'ja '.repeat(40_000), SAUCE].join('\n'));
  expect(lines).toEqual([commandLines('en', [markup])[0].translation, '', '', 'The sauce is too hot.']);
  expect(await page.locator('.draft :not(p)').count()).toBe(0);
  expect(await page.locator('.warning').last().textContent()).toMatch(/^Not translated: .* limit is 100000/);
  await page.getByRole('button', { name: 'Copy' }).click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(lines.join('\n'));
});

test('a new model is picked up once its upload is whole, and is then the one that works offline', async () => {
  const { site, path, asked, stop } = await hostedSite();
  const page = await open(site);
  await page.getByText(SAVED).waitFor();
  const downloads = () => asked.filter((name) => name.endsWith('.twb')).length;

  exportSite('es', path('next'));
  copyFileSync(path('next/model.json'), path('team/model.json'));
  await page.reload();
  await expect.poll(downloads).toBe(2);
  await page.getByText(SAVED).waitFor();
  expect(await translated(page, SAUCE)).toEqual(['The sauce is too hot.']);

  copyFileSync(path('next/model.twb'), path('team/model.twb'));
  await page.evaluate(() => dispatchEvent(new Event('focus')));
  const spanish = [commandLines('es', [SAUCE])[0].translation];
  await expect.poll(() => page.locator('.line').allTextContents()).toEqual(spanish);
  await page.getByText(SAVED).waitFor();

  stop();
  await clearHttpCache(page);
  await page.reload();
  expect(await translated(page, SAUCE)).toEqual(spanish);
  expect(await page.title()).toBe('German to Spanish');
  await page.getByRole('link', { name: 'Licences' }).click();
  await page.getByText('preact').waitFor();
});

test("a later release's page replaces the saved one", async () => {
  const { site, path } = await hostedSite();
  const page = await open(site);
  await page.getByText(SAVED).waitFor();
  const pageCaches = async () => (await page.evaluate(() => caches.keys())).filter((name) => name.includes(' page '));
  const [saved] = await pageCaches();
  const version = saved.split(' ').at(-1) as string;
  appendFileSync(path('team/index.html'), '<p>Later</p>');
  writeFileSync(
    path('team/service-worker.js'),
    readFileSync(path('team/service-worker.js'), 'utf8').replace(version, 'later'),
  );
  await page.reload();
  await expect.poll(pageCaches, { timeout: 30_000 }).toEqual([saved.replace(version, 'later')]);
  await page.reload();
  await page.getByText('Later').waitFor();
});

test('two sites on one host keep their own models', async () => {
  const { url, site, path, stop } = await hostedSite();
  exportSite('es', path(), '--force');
  const page = await open(url);
  await page.getByText(SAVED).waitFor();
  await page.goto(site);
  await page.getByText(SAVED).waitFor();
  stop();
  await clearHttpCache(page);
  for (const [address, title] of [
    [url, 'German to Spanish'],
    [site, 'German to English'],
  ]) {
    await page.goto(address);
    await page.getByRole('heading', { name: title }).waitFor();
  }
});

test('over plain HTTP the site translates, and says that it needs a connection', async () => {
  const page = await open((await hostedSite()).site.replace('127.0.0.1', OTHER_MACHINE));
  expect(await translated(page, SAUCE)).toEqual(['The sauce is too hot.']);
  await page.getByText('Needs a connection').waitFor();
});

test('a missing model is named, and a page that is opened as a file says what to do', async () => {
  const { site, path } = await hostedSite();
  rmSync(path('team/model.twb'));
  const page = await open(site);
  expect(await page.getByRole('alert').textContent()).toContain('does not have its file model.twb');
  const file = await open(pathToFileURL(path('team/index.html')).href);
  expect(await file.getByRole('alert').textContent()).toContain('Put its folder on a web server');
});

test('twinbank/browser translates in a page of your own, from a URL or from bytes', async () => {
  const { url, path } = await hostedSite();
  cpSync('dist/browser/index.js', path('twinbank.js'));
  writeFileSync(
    path('index.html'),
    `<meta charset="utf-8"><script type="module">
      import { loadModel, Translator } from './twinbank.js';
      for (const source of ['team/model.twb', await (await fetch('team/model.twb')).arrayBuffer()]) {
        document.body.append(new Translator(await loadModel(source)).translate('${SAUCE}').translation);
      }
    </script>`,
  );
  const page = await open(url);
  await page.getByText('The sauce is too hot.'.repeat(2)).waitFor();
});

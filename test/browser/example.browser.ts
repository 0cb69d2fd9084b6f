import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { twinbank } from '../support/cli.js';
import { startServer, type TestServer } from '../support/server.js';
import { useBrowser } from './browser.js';

const open = useBrowser();
const folder = mkdtempSync(join(tmpdir(), 'twinbank-test-'));
let model: TestServer;
let experiment: TestServer;

beforeAll(async () => {
  const run = (command: string, ...more: string[]) => {
    const out = join(folder, command);
    const args = [command, 'examples/kitchen/train', '--from', 'de', '--to', 'en', '--out', out, ...more];
    expect(twinbank(args).status).toBe(0);
    return startServer(out);
  };
  model = await run('train');
  experiment = await run('experiment', '--test', 'examples/kitchen/test');
});
afterAll(async () => {
  await Promise.all([model?.kill(), experiment?.kill()]);
  rmSync(folder, { recursive: true });
});

test('terms are filtered, and the download holds the same ones', async () => {
  const page = await open(`${model.url}#/terms`);
  await page.getByLabel('Containing').fill('oliv');
  await expect.poll(() => page.locator('.term').allTextContents()).toEqual(['Olivenöl', 'olive oil']);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'TBX' }).click(),
  ]);
  expect(readFileSync(await download.path(), 'utf8').match(/(?<=<term>)[^<]*/g)).toEqual(['Olivenöl', 'olive oil']);
});

test('a term is found by a wildcard, its count leads to all its pairs, and a failed download is seen', async () => {
  const page = await open(`${model.url}#/terms`);
  await page.getByLabel('Containing').fill('kuhl*');
  await expect.poll(() => page.locator('.term').allTextContents()).toEqual(['Kühlschrank', 'fridge']);
  await page.route(/format=/, (route) => route.abort());
  await page.getByRole('button', { name: 'CSV' }).click();
  await page.getByText('Not downloaded').waitFor();
  const count = await page.locator('.count').textContent();
  await page.locator('.count').click();
  await expect.poll(() => page.locator('.summary b').allTextContents()).toEqual([`${count} pairs`]);
});

test('the next page of terms starts at its top, and coming back finds the place', async () => {
  const page = await open(`${model.url}#/terms`, { viewport: { width: 1000, height: 500 } });
  const top = () => page.evaluate(() => scrollY);
  await page.getByRole('link', { name: 'Next' }).click();
  await page.getByText('21–').waitFor();
  await expect.poll(top).toBe(0);
  await page.locator('.example a').last().hover();
  const left = await top();
  await page.locator('.example a').last().click();
  await page.locator('.diagram').waitFor();
  await page.goBack();
  expect(left).toBeGreaterThan(0);
  await expect.poll(top).toBe(left);
});

test('Results names the winner, and "First is better" lists only what the first system wins', async () => {
  const page = await open(experiment.url);
  await page.getByText(/^The best systems? (is|are) “/).waitFor();
  const { firstBetter, secondBetter } = (await experiment.call('GET', 'experiment/outputs?first=wt-pt')).body;
  expect(Math.min(firstBetter, secondBetter)).toBeGreaterThan(0);
  await page.goto(`${experiment.url}#/outputs?first=wt-pt&order=first`);
  await expect.poll(() => page.locator('.output:first-child .badge').count()).toBe(firstBetter);
  expect(await page.locator('.card').count()).toBe(firstBetter);
});

test('an experiment shows its scores and charts, and outputs by their difference', async () => {
  const { directions } = JSON.parse(readFileSync(join(folder, 'experiment', 'results.json'), 'utf8'));
  const page = await open(experiment.url);
  await page.getByRole('row', { name: `all ${directions[0].systems.all.bleu.toFixed(2)}` }).waitFor();
  expect(await page.locator('.charts svg').count()).toBe(3);
  await page.getByText('Compare the outputs').click();
  await page.getByLabel(/^Second/).selectOption('wt-pt');
  await page.locator('.output', { hasText: 'WT,PT' }).first().locator('.sentence').waitFor();
  await expect.poll(() => page.locator('main[aria-busy=true]').count()).toBe(0);
  const gains = (await page.locator('.output .badge').allTextContents()).map(Number);
  expect(gains.length).toBeGreaterThan(2);
  expect(gains).toEqual(gains.toSorted((a, b) => b - a));
  expect(await page.locator('.output mark').count()).toBeGreaterThan(0);
});

test('no page scrolls sideways in a narrow window', async () => {
  const addresses = [
    [model, 'translate', '.start'],
    [model, 'terms', '.term'],
    [model, 'corrections', '.empty'],
    [experiment, 'experiment', 'table'],
    [experiment, 'outputs?second=wt-pt', '.output'],
  ] as const;
  for (const [server, address, awaited] of addresses) {
    const page = await open(`${server.url}#/${address}`, {
      viewport: { width: 375, height: 700 },
      colorScheme: 'dark',
    });
    await page.locator(awaited).first().waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth), address).toBe(375);
  }
});

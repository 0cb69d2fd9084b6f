import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { loadTreebank } from '../../src/pipeline/folders/treebank-folder.js';
import { serveWorkbench } from '../../src/server/serve.js';
import { scratch } from '../support/files.js';
import { DOG, linkTexts, type PairSketch, SOUP, saveTreebank, treebankOf } from '../workbench/treebanks.js';
import { useBrowser } from './browser.js';

const open = useBrowser();

async function show(pairs: PairSketch[], address = '', options = {}) {
  const folder = await saveTreebank(scratch()('bank'), treebankOf(pairs));
  const server = await serveWorkbench(folder, { port: 0 });
  let closed: Promise<void> | undefined;
  const stop = () => (closed ??= server.close());
  onTestFinished(stop);
  const page = await open(`${server.url}#/trees${address}`, options);
  await page.locator('.diagram').waitFor();
  return { page, stop, stored: async () => linkTexts(await loadTreebank(folder), 0) };
}

const node = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const texts = (page: Page, selector: string) => expect.poll(() => page.locator(selector).allTextContents());
const boxes = (page: Page, selector: string) =>
  page.locator(selector).evaluateAll((all) => all.map((element) => element.getBoundingClientRect().toJSON()));
const VP = 'VP ist heiß = VP is hot';

test('hovering a node lights its words and its partner, and shows the confidence', async () => {
  const { page } = await show([DOG]);
  await node(page, 'NP: dem Hund').hover();
  await texts(page, '.covered .word').toEqual(['dem', 'Hund', 'to', 'the', 'dog']);
  await texts(page, '.node.lit').toEqual(['NP', 'PP']);
  await texts(page, '.confidence').toEqual(['0.30']);
});

test('the mouse adds, removes and undoes, and "saved" means on disk', async () => {
  const { page, stored } = await show([SOUP]);
  await node(page, 'VP: ist heiß').click();
  await node(page, 'VP: is hot').click();
  await page.getByRole('button', { name: /^Link L/ }).click();
  await page.getByText('Link saved').waitFor();
  expect(await stored()).toContain(VP);
  await node(page, 'VP: is hot').click();
  await page.getByRole('button', { name: 'Remove' }).click();
  await page.getByText('Removal saved').waitFor();
  expect(await stored()).not.toContain(VP);
  await page.reload();
  await page.getByRole('button', { name: 'Undo' }).click();
  await page.getByText('Undo saved').waitFor();
  expect(await stored()).toContain(VP);
});

test('the keyboard alone makes a link, and is warned when it is ill-formed', async () => {
  const { page, stored } = await show([SOUP]);
  await node(page, 'S: Die Suppe ist heiß').focus();
  for (const key of ['ArrowDown', 'ArrowDown', 'Enter', 'Tab', 'ArrowUp', 'ArrowUp', 'ArrowRight', 'Enter', 'l']) {
    await page.keyboard.press(key);
  }
  await texts(page, '[role=alert]').toEqual([expect.stringMatching(/ill-formed.*NOUN Suppe↔NOUN soup/)]);
  expect(await stored()).toHaveLength(3);
  await page.keyboard.press('r');
  await page.getByText('Link saved').waitFor();
  expect((await stored()).slice(2)).toEqual(['DET Die = NOUN soup']);
  await page.keyboard.press('Control+z');
  await page.getByText('Undo saved').waitFor();
  expect((await stored()).slice(2)).toEqual(['NOUN Suppe = NOUN soup']);
});

test("a second tab's edit does not undo the first's, and both are listed", async () => {
  const { page, stored } = await show([SOUP]);
  const second = await open(page.url());
  await node(page, 'VP: ist heiß').click();
  await node(page, 'VP: is hot').click();
  await node(second, 'NOUN: soup').click();
  await page.keyboard.press('l');
  await page.getByText('Link saved').waitFor();
  await second.keyboard.press('Delete');
  await second.getByText('Removal saved').waitFor();
  expect((await stored()).slice(2)).toEqual([VP]);
  await page.getByRole('link', { name: 'Corrections' }).click();
  await texts(page, '.change').toEqual(['unlinkedNOUN Suppe↔NOUN soup', 'linkedVP ist heiß↔VP is hot']);
});

test('an edit that did not reach the server is not called saved', async () => {
  const { page, stop } = await show([SOUP]);
  await stop();
  await page.keyboard.press('a');
  await texts(page, '.edit-bar output').toEqual([expect.stringMatching(/^Not saved.*twinbank serve/)]);
});

test('search counts, pages and lives in the address', async () => {
  const { page } = await show([SOUP, ...Array(25).fill(DOG)]);
  await page.locator('[name=sourceLabel]').fill('NP');
  await page.locator('[name=targetLabel]').fill('PP');
  await texts(page, '.summary output').toEqual(['25 pairs 25 links']);
  await page.getByRole('link', { name: 'Next' }).click();
  await page.reload();
  await texts(page, 'h1').toEqual(['Pair 22']);
  await texts(page, '.sentences mark').toEqual(['dem Hund', 'to the dog']);
  await page.keyboard.press('k');
  await texts(page, 'h1').toEqual(['Pair 21']);
  await page.locator('[name=source]').fill('Katze');
  await page.getByText('Nothing matches').waitFor();
});

test('review goes from the least confident pair to the next', async () => {
  const { page } = await show([SOUP, DOG]);
  await page.getByRole('button', { name: 'Review' }).click();
  await texts(page, 'h1').toEqual(['Pair 2']);
  await page.keyboard.press('a');
  await texts(page, 'h1').toEqual(['Pair 1']);
  await page.getByText('Approval of pair 2 saved').getByRole('link').click();
  await texts(page, 'h1').toEqual(['Pair 2']);
  await page.keyboard.press('u');
  await page.getByText('Undo saved').waitFor();
});

test('a link to a pair opens its page of the list, and J goes on from there', async () => {
  const { page } = await show(Array(45).fill(DOG), '?pair=25');
  await texts(page, '.pager span').toEqual(['21–40 of 45']);
  await page.keyboard.press('j');
  await texts(page, 'h1').toEqual(['Pair 26']);
});

test('keys work on a Cyrillic keyboard, and neither a held key nor Ctrl+Shift+Z edits', async () => {
  const { page } = await show([SOUP]);
  const press = (init: object) => page.locator('h1').dispatchEvent('keydown', init);
  await press({ key: 'ф', code: 'KeyA' });
  await page.getByText('Approval saved').waitFor();
  await press({ key: 'u', code: 'KeyU', repeat: true });
  await press({ key: 'Z', code: 'KeyZ', ctrlKey: true, shiftKey: true });
  expect(await page.locator('.edit-bar output').textContent()).toBe('Approval saved');
});

test('a stale tab is shown the new links, and does not approve them unseen', async () => {
  const { page } = await show([SOUP]);
  const body = JSON.stringify({ action: 'add', source: 4, target: 4 });
  await fetch(new URL('api/pairs/0/edits', page.url()), { method: 'POST', body });
  await page.keyboard.press('a');
  await page.getByText('Not saved. This pair was edited elsewhere').waitFor();
  await texts(page, '.pair > header .badge').toEqual(['edited']);
});

test('a 40-word pair fits the window, and no two nodes overlap in either layout', async () => {
  const words = ['Gemüsesuppe', 'mit', 'frischem', 'Brot'];
  const tree = Array.from({ length: 10 }).reduce(
    (rest) => `[VP V/${words[0]} [PP P/${words[1]} [NP A/${words[2]} N/${words[3]}]] ${rest}]`,
    '',
  );
  const { page } = await show([{ source: `${tree}`, target: `${tree}`, links: '0-0 2-2' }]);
  expect(
    await page.locator('.canvas').evaluate((canvas) => canvas.scrollWidth - canvas.clientWidth),
  ).toBeLessThanOrEqual(1);
  for (const view of ['Rows', 'Columns']) {
    await page.getByRole('button', { name: view }).click();
    await page.getByRole('button', { name: view, pressed: true }).waitFor();
    const all = await boxes(page, '.node rect');
    const overlaps = all.filter((a, i) =>
      all.some((b, j) => i < j && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom),
    );
    expect([all.length, overlaps]).toEqual([140, []]);
  }
});

test('right-to-left text opens in columns, and in rows runs from the right', async () => {
  const { page } = await show([{ source: '[S N/Tom V/אוכל [NP N/מרק A/חם]]', target: SOUP.target }]);
  await page.getByRole('button', { name: 'Columns', pressed: true }).waitFor();
  await page.getByRole('button', { name: 'Rows' }).click();
  await page.getByRole('button', { name: 'Rows', pressed: true }).waitFor();
  const lefts = async (side: string) => (await boxes(page, `.${side} .word`)).map(({ left }) => left);
  expect(await lefts('source')).toEqual((await lefts('source')).sort((a, b) => b - a));
  expect(await lefts('target')).toEqual((await lefts('target')).sort((a, b) => a - b));
  expect(await page.locator('.sentences .sentence').first().getAttribute('dir')).toBe('rtl');
});

test('markup in a corpus stays text, on the page and in the saved SVG of the trees and of the grid', async () => {
  const markup = '<img/src=x/onerror=alert(1)>';
  const { page } = await show([
    { source: `[<b> N/${markup} N/&amp;\u0001]`, target: 'N/</svg>', links: '1-0', wordLinks: '0-0' },
  ]);
  expect(await page.locator('main img').count()).toBe(0);
  for (const view of ['Rows', 'Word grid']) {
    await page.getByRole('button', { name: view }).click();
    await page.getByRole('button', { name: view, pressed: true }).waitFor();
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Save SVG').click()]);
    const svg = readFileSync(await download.path(), 'utf8');
    const shown = await page.evaluate((text) => {
      const drawing = new DOMParser().parseFromString(text, 'image/svg+xml');
      return (
        drawing.querySelector('parsererror')?.textContent ??
        [...drawing.querySelectorAll('text')].map((word) => word.textContent)
      );
    }, svg);
    expect(shown).toEqual(expect.arrayContaining([markup, '&amp;\ufffd', '</svg>']));
    expect(svg).toMatch(/<text [^>]*fill="rgb\(/);
  }
});

test('a narrow window shows the pair or the list, and does not scroll sideways', async () => {
  const { page } = await show([SOUP, DOG], '?pair=2', { viewport: { width: 375, height: 700 } });
  expect(await page.locator('.hits').isVisible()).toBe(false);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  await page.getByText('All pairs').click();
  await page.locator('.hits a').first().click();
  await texts(page, 'h1').toEqual(['Pair 1']);
});

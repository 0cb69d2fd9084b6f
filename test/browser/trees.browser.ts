import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { DOG, SOUP } from '../workbench/treebanks.js';
import { LONG, node, texts, useTrees } from './trees-page.js';

const { show } = useTrees();

const boxes = (page: Page, selector: string) =>
  page.locator(selector).evaluateAll((all) => all.map((element) => element.getBoundingClientRect().toJSON()));

async function savedSvg(page: Page) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Save SVG').click()]);
  return readFileSync(await download.path(), 'utf8');
}

test('hovering a node lights its words and its partner, and shows the confidence', async () => {
  const { page } = await show([DOG]);
  await node(page, 'NP: dem Hund').hover();
  await texts(page, '.covered .word').toEqual(['dem', 'Hund', 'to', 'the', 'dog']);
  await texts(page, '.node.lit').toEqual(['NP', 'PP']);
  await texts(page, '.confidence').toEqual(['0.30']);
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

test('a link to a pair opens its page of the list, and J goes on from there', async () => {
  const { page } = await show(Array(45).fill(DOG), '?pair=25');
  await texts(page, '.pager span').toEqual(['21–40 of 45']);
  await page.keyboard.press('j');
  await texts(page, 'h1').toEqual(['Pair 26']);
});

test('a 40-word pair fits the window, and no two nodes overlap in either layout', async () => {
  const { page } = await show([LONG]);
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
    const svg = await savedSvg(page);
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

test.each([
  ['light', 'rgb(255, 255, 255)', 'rgb(253, 234, 180)'],
  ['dark', 'rgb(28, 32, 36)', 'rgb(84, 68, 26)'],
] as const)('a saved SVG has the background and the highlight of the %s screen', async (colorScheme, sheet, mark) => {
  const { page } = await show([DOG], '', { colorScheme });
  await node(page, 'NP: dem Hund').click();
  const svg = await savedSvg(page);
  expect(/<svg[^>]*><rect [^>]*fill="(.*?)"/.exec(svg)?.[1]).toBe(sheet);
  expect(svg.split(`fill="${mark}"`).length - 1).toBe('dem Hund to the dog'.split(' ').length);
  expect(svg).toContain('>0.30</text>');
});

test('a narrow window shows the pair or the list, and does not scroll sideways', async () => {
  const { page } = await show([SOUP, DOG], '?pair=2', { viewport: { width: 375, height: 700 } });
  expect(await page.locator('.hits').isVisible()).toBe(false);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  await page.getByText('All pairs').click();
  await page.locator('.hits a').first().click();
  await texts(page, 'h1').toEqual(['Pair 1']);
});

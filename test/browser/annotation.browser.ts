import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { serveHere } from '../support/server.js';
import { annotatedFolder } from '../workbench/annotated.js';
import { node, press, texts, useTrees } from './trees-page.js';

const { openTab } = useTrees();

async function show(address = '') {
  const { url, call } = await serveHere((await annotatedFolder()).path('bank'));
  const wordLinks = async () =>
    (await call('GET', 'pairs/0')).body.wordLinks.map(({ source, target }) => `${source}-${target}`).join(' ');
  return { page: await openTab(`${url}#/trees${address}`), wordLinks: () => expect.poll(wordLinks) };
}

test('subjects that become obliques are counted, found, lit among the arcs and saved', async () => {
  const { page } = await show('?view=arcs');
  await page.getByText('Relations, lemmas and features').click();
  await page.getByLabel('German: Relation').fill('nsubj');
  await texts(page, '.summary output').toEqual(['3 pairs 4 links']);
  await page.getByRole('button', { name: 'nsubj:pass–obl 1' }).click();
  await texts(page, 'h1').toEqual(['Pair 3']);
  await texts(page, '.target .arc text').toEqual(['nsubj', 'root', 'case', 'obl']);
  await texts(page, '.arc.lit text').toEqual(['nsubj:pass', 'obl']);
  const labels = await page
    .locator('.arc rect')
    .evaluateAll((all) => all.map((rect) => rect.getBoundingClientRect().toJSON()));
  const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  expect(labels.filter((a) => labels.some((b) => overlap(a, b)))).toEqual([]);
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Save hits').click()]);
  expect(
    readFileSync(await download.path(), 'utf8')
      .trim()
      .split('\n')
      .slice(1),
  ).toEqual([expect.stringContaining(',at mail,PP,obl,mail,')]);
});

test('word links are corrected among the arcs and in the grid, with undo and redo', async () => {
  const { page, wordLinks } = await show();
  await node(page, 'NP: die Suppe').click();
  await page.getByRole('button', { name: 'Arcs' }).click();
  await page.getByText('Pick a word in each sentence').waitFor();
  await node(page, 'VERB: gefällt').click();
  await page.locator('.edit-bar').getByText('gefallen · VVFIN · Number=Sing|Person=3').waitFor();
  await node(page, 'VERB: like').click();
  await press(page, 'l');
  await page.locator('.link.manual').waitFor({ state: 'attached' });
  await wordLinks().toBe('0-0 1-1 3-3');

  await page.getByRole('button', { name: 'Word grid' }).click();
  await page.locator('.grid').waitFor();
  await press(page, 't', 'ArrowDown');
  await page.getByRole('button', { name: 'Remove' }).waitFor();
  await press(page, 'Delete');
  await wordLinks().toBe('1-1 3-3');
  await page.getByRole('button', { name: /Undo removal of a word link in pair 1: PRON Mir/ }).click();
  await wordLinks().toBe('0-0 1-1 3-3');
  await press(page, 'y');
  await wordLinks().toBe('1-1 3-3');
});

import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page, Route } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { twinbank } from '../support/cli.js';
import { startServer, type TestServer } from '../support/server.js';
import { useBrowser } from './browser.js';

const open = useBrowser();
const folder = mkdtempSync(join(tmpdir(), 'twinbank-test-'));
const trained = join(folder, 'trained');
let copies = 0;
let server: TestServer;

function copyModel() {
  const copy = join(folder, `model-${++copies}`);
  cpSync(trained, copy, { recursive: true });
  return copy;
}

beforeAll(async () => {
  expect(twinbank(['train', 'examples/kitchen/train', '--from', 'de', '--to', 'en', '--out', trained]).status).toBe(0);
  server = await startServer(copyModel());
});
afterAll(async () => {
  await server?.kill();
  rmSync(folder, { recursive: true });
});

const target = (page: Page, row: number) => page.getByLabel(`Translation ${row}`, { exact: true });
const textOf = (page: Page, row: number) => expect.poll(() => target(page, row).inputValue());
const focused = (page: Page) => expect.poll(() => page.evaluate(() => document.activeElement?.ariaLabel));
const saved = (page: Page) => page.getByRole('status').getByText('Saved', { exact: true }).waitFor();
const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
const visit = (url = server.url, options = {}) =>
  open(url, { permissions: ['clipboard-read', 'clipboard-write'], ...options });

async function paste(text: string, url = server.url, options = {}) {
  const page = await visit(url, options);
  await page.getByLabel('German text').fill(text);
  await page.keyboard.press('Control+Enter');
  await textOf(page, 1).not.toBe('');
  return page;
}

async function choose(page: Page, name: string, text: string) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Open a file…')]);
  await chooser.setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
}

async function copied(page: Page) {
  await press(page, 'Copy');
  return page.evaluate(() => navigator.clipboard.readText());
}

async function downloaded(page: Page, button = 'Download') {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), 'utf8') };
}

const HEADER =
  'msgid ""\nmsgstr ""\n"Language: en\\n"\n"X-Source-Language: de\\n"\n"Content-Type: text/plain; charset=UTF-8\\n"\n\n';

test('a catalogue is opened, worked through by keyboard, learnt from and downloaded', async () => {
  const entries = [
    'msgid "Der Quirl ist kalt."\nmsgstr ""',
    'msgid "Suppe"\nmsgstr "Soup"',
    'msgid "Der Quirl ist heiß."\nmsgstr ""',
    'msgid "Der Quirl ist neu."\nmsgstr ""',
    '#, c-format\nmsgid "Die Suppe für %s"\nmsgstr ""',
  ];
  const page = await visit();
  await choose(page, 'menu.po', `${HEADER}${entries.join('\n\n')}\n`);
  await textOf(page, 2).toContain('Quirl');
  await target(page, 3).fill('My own Quirl');
  await target(page, 1).fill('The whisk is cold.');
  await page.keyboard.press('Control+Enter');
  await focused(page).toBe('Translation 2');
  await textOf(page, 2).toBe('The whisk is hot.');
  await page.locator('.match', { hasText: 'The whisk is cold.' }).waitFor();
  await page.keyboard.press('Enter');
  await focused(page).toBe('Translation 3');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Control+a');
  await page.keyboard.type('Soup for you');
  await page.keyboard.press('Control+Enter');
  await page.getByText('the target lacks %s').waitFor();
  await page.getByRole('alert').getByText('cannot be learnt').waitFor();
  await page.keyboard.type(', "%s"');
  await page.keyboard.press('Control+Enter');
  await focused(page).toBe('Translation 2');

  const filled = [
    'msgid "Der Quirl ist kalt."\nmsgstr "The whisk is cold."',
    entries[1],
    '#, fuzzy\nmsgid "Der Quirl ist heiß."\nmsgstr "The whisk is hot."',
    '#, fuzzy\nmsgid "Der Quirl ist neu."\nmsgstr "My own Quirl"',
    '#, c-format\nmsgid "Die Suppe für %s"\nmsgstr "Soup for you, \\"%s\\""',
  ];
  expect(await downloaded(page)).toEqual({ name: 'menu.en.po', text: `${HEADER}${filled.join('\n\n')}\n` });

  await target(page, 1).click();
  await press(page, 'Unconfirm');
  await textOf(page, 2).toContain('Quirl');
});

test('Copy and Download give exactly what was typed, and no completion', async () => {
  const typed = ['The soup is 50 % water .', '  Our  bread <b>is'];
  const page = await paste('Die Suppe ist heiß und die Soße ist kalt.\n\nDas Brot ist kalt.');
  for (const [at, text] of typed.entries()) await target(page, at + 1).fill(text);
  await saved(page);
  expect(await copied(page)).toBe(typed.join('\n\n'));
  expect((await downloaded(page)).text).toBe(typed.join('\n\n'));
});

test("the user's own start is completed in grey, and taken a word or all at a time", async () => {
  const page = await paste('Die Soße ist zu heiß.');
  await target(page, 1).fill('This sa');
  await expect.poll(() => page.locator('.target .completion').textContent()).toMatch(/^uce .*hot/);
  expect(await copied(page)).toBe('This sa');
  await target(page, 1).press('Tab');
  await textOf(page, 1).toBe('This sauce');
  await page.keyboard.press('ArrowRight');
  await textOf(page, 1).toMatch(/hot\.$/);
});

test('a selected draft is still selected when a better one arrives', async () => {
  const page = await paste('Der Zerk ist kalt.\nDer Zerk ist kalt.');
  const learning = new Promise<Route>((resolve) => void page.route(/learn$/, resolve));
  await target(page, 1).fill('The gadget is cold, as ever.');
  await page.keyboard.press('Control+Enter');
  await page.keyboard.press('Control+a');
  await (await learning).continue();
  await textOf(page, 2).toBe('The gadget is cold, as ever.');
  await page.keyboard.type('Mine');
  await textOf(page, 2).toBe('Mine');
});

test('a wording outlasts a change to its source, and equal sources keep different wordings', async () => {
  const page = await paste('Das Salz fehlt.\nDas Salz fehlt.\nDas Salz fehlt.');
  await target(page, 1).fill('No salt.');
  await target(page, 2).fill('It wants salt.');
  await page.keyboard.press('Control+Enter');
  await textOf(page, 3).toBe('It wants salt.');
  await page.getByLabel('Source 1').fill('Das Salz fehlt!');
  await page.getByLabel('Source 3').fill('Die Suppe ist heiß.');
  await textOf(page, 3).toBe('The soup is hot.');
  await page.reload();
  await textOf(page, 3).toBe('The soup is hot.');
  expect(await copied(page)).toBe('No salt.\nIt wants salt.\nThe soup is hot.');
});

test('Use changes only its phrase, and whatever it replaces can be had back', async () => {
  const page = await paste('Mein Vater sucht Xqzwyk im Garten.');
  const typed = 'Outside, my father is looking about for Xqzwyk.';
  await target(page, 1).fill(typed);
  await page.locator('.phrases span', { hasText: 'looking' }).click();
  const alternative = await page.locator('.alternatives bdi').first().textContent();
  await page.locator('.alternatives').getByRole('button', { name: 'Use' }).first().click();
  await textOf(page, 1).toMatch(new RegExp(`^Outside, my father .*${alternative} about for Xqzwyk.$`));
  expect(await target(page, 1).inputValue()).not.toBe(typed);
  await page.keyboard.press('Control+z');
  await textOf(page, 1).toBe(typed);
  await page.keyboard.press('Control+d');
  await textOf(page, 1).toMatch(/^My father/);
  await page.reload();
  await page.locator('.earlier li', { hasText: typed }).getByRole('button').click();
  await textOf(page, 1).toBe(typed);
});

test('typed text is there before any reply, after a failed request, and after a reload on another page', async () => {
  const page = await paste('Das Brot ist kalt.');
  await page.route(/drafts|edits$/, () => {});
  await target(page, 1).fill('Not yet answered');
  expect(await copied(page)).toBe('Not yet answered');
  await page.reload();
  await textOf(page, 1).toBe('Not yet answered');

  await page.route(/drafts|edits$/, (route) => route.abort());
  await page.reload();
  await target(page, 1).fill('Refused, but kept');
  await page.getByRole('alert').getByText('Not saved yet').waitFor();
  expect(await copied(page)).toBe('Refused, but kept');
  await page.getByRole('link', { name: 'Terms' }).click();
  await page.getByRole('heading', { name: 'Terms' }).waitFor();
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  await page.reload();
  await page.getByRole('link', { name: 'Translate' }).click();
  await textOf(page, 1).toBe('Refused, but kept');
  await saved(page);
  await textOf(await visit(page.url()), 1).toBe('Refused, but kept');
});

test('text that is not yet a document outlasts a reload, and a link may bring some', async () => {
  const page = await visit();
  await page.getByLabel('German text').fill('Noch nicht fertig');
  await page.reload();
  expect(await page.getByLabel('German text').inputValue()).toBe('Noch nicht fertig');
  await page.goto(`${server.url}#/translate?text=Die Suppe`);
  await expect.poll(() => page.getByLabel('German text').inputValue()).toBe('Die Suppe');
});

test('two tabs keep each other’s rows, and both wordings of the same row', async () => {
  const first = await paste('Das Brot ist kalt.\nDie Suppe ist kalt.');
  const second = await visit(first.url());
  await textOf(second, 2).not.toBe('');
  await target(first, 1).fill('From the first tab');
  await target(first, 2).fill('Only the first tab');
  await saved(first);
  await target(second, 1).fill('From the second tab');
  await textOf(second, 2).toBe('Only the first tab');
  await first.evaluate(() => dispatchEvent(new Event('focus')));
  await textOf(first, 1).toBe('From the second tab');
  await second.locator('.earlier').getByText('From the first tab').waitFor();
});

test('a restart on another port keeps what was saved, and what was typed meanwhile can be carried over', async () => {
  const model = copyModel();
  const [before, after] = [await startServer(model), await startServer(model)];
  onTestFinished(async () => void (await Promise.all([before.kill(), after.kill()])));
  const text = 'Das Brot ist kalt.\nDie Suppe ist kalt.\n';
  const page = await visit(before.url);
  await choose(page, 'notes.txt', text);
  await target(page, 1).fill('Typed before');
  await saved(page);
  await before.kill();
  await target(page, 2).fill('Typed meanwhile');
  const kept = await downloaded(page, 'Keep in a file');

  const next = await visit(after.url);
  await choose(next, 'notes.txt', text);
  await textOf(next, 1).toBe('Typed before');
  await next.getByRole('link', { name: 'Documents' }).click();
  await choose(next, kept.name, kept.text);
  await textOf(next, 2).toBe('Typed meanwhile');
  expect((await downloaded(next)).text).toBe('Typed before\nTyped meanwhile\n');
});

test('in a long text each row has its sides level, and the field and its alternatives stay on the screen', async () => {
  const lines = Array.from({ length: 300 }, (_, at) => `Mein Vater sucht ${at} Eier im Garten. `.repeat(1 + (at % 4)));
  const page = await paste(lines.join('\n'), server.url, { viewport: { width: 1280, height: 720 } });
  for (let row = 1; row < 30; row++) await page.keyboard.press('Enter');
  await focused(page).toBe('Translation 30');
  await page.locator('.phrases span', { hasText: 'garden' }).first().click();
  const parts = [page.getByLabel('Source 30', { exact: true }), target(page, 30), page.locator('.alternatives')];
  const boxes = await Promise.all(parts.map((part) => part.boundingBox()));
  expect(boxes[0]?.y).toBe(boxes[1]?.y);
  for (const box of boxes) expect(box && box.y > 0 && box.y + box.height < 720).toBe(true);
  expect(await page.locator('.editor-row').count()).toBeLessThanOrEqual(100);
  await page.keyboard.press('Control+f');
  await page.keyboard.type('sucht 287 ');
  await page.keyboard.press('Enter');
  await focused(page).toBe('Translation 288');
  expect(await page.locator('.editor-row').count()).toBe(1);
});

test('a row shows its warnings and terms, and a phrase is one click from its trees', async () => {
  const page = await paste('Mein Vater sucht Olivenöl im Garten.\nxqzw vbnk plmq', server.url, {
    viewport: { width: 375, height: 700 },
  });
  await page.locator('[data-row="1"] .warning', { hasText: 'not translated' }).waitFor();
  await page.locator('.row-terms').getByText('olive oil').waitFor();
  await page.locator('.phrases span', { hasText: 'Father' }).click();
  await press(page, 'Show more');
  await expect.poll(() => page.locator('.examples li').count()).toBeGreaterThan(5);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  await page.locator('.examples a').first().click();
  await page.locator('.diagram').waitFor();
  await page.goBack();
  await press(page, 'Warnings 1');
  await expect.poll(() => page.locator('.editor-row .number').allTextContents()).toEqual(['2']);
});

test('a bad file is refused by name, and a download never changes typed text unasked', async () => {
  const page = await visit();
  await choose(page, 'broken.json', '{"a": ');
  await page.getByRole('alert').getByText('broken.json').waitFor();
  await choose(page, 'page.html', '<p>Die <b>Suppe</b> ist heiß.</p>');
  await target(page, 1).fill('The <t1>soup is hot.');
  await press(page, 'Download');
  await page.getByRole('alert').getByRole('button', { name: 'Row 1' }).click();
  await target(page, 1).fill('The <t1>soup</t1> is <hot>.');
  expect((await downloaded(page)).text).toBe('<p>The <b>soup</b> is &lt;hot&gt;.</p>');
});

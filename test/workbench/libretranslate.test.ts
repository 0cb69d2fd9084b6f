import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startServer, type TestServer } from '../support/server.js';

const KEY = 'open-sesame';
const DE_EN = { source: 'de', target: 'en' };
const [OVEN, IN_THE_OVEN] = ['Die Suppe ist im Ofen.', 'The broth is in the oven.'];
const folder = mkdtempSync(join(tmpdir(), 'twinbank-test-'));
let server: TestServer;

beforeAll(async () => {
  cpSync(new URL('../fixtures/format-1/model', import.meta.url), folder, { recursive: true });
  server = await startServer(folder, '--key', KEY);
});
afterAll(async () => {
  await server.kill();
  rmSync(folder, { recursive: true });
});

/** As a proxy would call, so that the owner's right does not admit it. */
async function post(path: string, body: object, method = 'POST') {
  const isForm = body instanceof URLSearchParams || body instanceof FormData;
  const headers = { via: 'test', ...(!isForm && { 'content-type': 'application/json' }) };
  const sent = method === 'GET' ? undefined : isForm ? body : JSON.stringify(body);
  const response = await fetch(server.url + path, { method, headers, body: sent });
  return { status: response.status, body: await response.json() };
}
const translate = async (fields: object) => (await post('translate', { ...DE_EN, api_key: KEY, ...fields })).body;

test('the languages are listed without a key', async () => {
  expect((await post('languages', {}, 'GET')).body).toEqual([
    { code: 'de', name: 'German', targets: ['en'] },
    { code: 'en', name: 'English', targets: [] },
  ]);
});

test('a text is taken as JSON, as either kind of form, and in the query', async () => {
  const fields = { q: OVEN, ...DE_EN, api_key: KEY };
  const multipart = new FormData();
  for (const [name, value] of Object.entries(fields)) multipart.set(name, value);
  const form = new URLSearchParams(fields);
  const replies = [fields, form, multipart].map((body) => post('translate', body));
  for (const reply of await Promise.all([...replies, post(`translate?${form}`, new URLSearchParams())])) {
    expect(reply).toEqual({ status: 200, body: { translatedText: IN_THE_OVEN } });
  }
});

test('a form or a query that is not in UTF-8 is refused', async () => {
  const fields = (q: string) => `q=${q}&s=size&source=de&target=en&api_key=${KEY}`;
  const headers = { 'content-type': 'application/x-www-form-urlencoded' };
  for (const [query, body] of [
    ['', fields('Gr%F6%DFe')],
    ['', Buffer.from(fields('Größe'), 'latin1')],
    [fields('Gr%F6%DFe'), ''],
  ]) {
    const response = await fetch(`${server.url}suggest?${query}`, { method: 'POST', headers, body });
    expect([response.status, await response.json()]).toEqual([400, { error: 'The fields must be in UTF-8.' }]);
  }
});

test('a list gets lists, and `auto` gets the language', async () => {
  const detected = { confidence: 100, language: 'de' };
  expect(await translate({ q: [OVEN, ''], source: 'auto', target: 'en-GB', format: null })).toEqual({
    translatedText: [IN_THE_OVEN, ''],
    detectedLanguage: [detected, detected],
  });
});

test('HTML keeps its markup, and text its lines', async () => {
  const { translatedText } = await translate({ q: `<p class="a">${OVEN}</p><pre>${OVEN}</pre>`, format: 'html' });
  expect(translatedText).toBe(`<p class="a">${IN_THE_OVEN}</p><pre>${OVEN}</pre>`);
  expect((await translate({ q: `${OVEN}\n\n${OVEN}` })).translatedText).toBe(`${IN_THE_OVEN}\n\n${IN_THE_OVEN}`);
});

test('alternatives differ from the translation and from each other', async () => {
  const { translatedText, alternatives } = await translate({ q: 'Das Messer ist auf dem Tisch.', alternatives: 2 });
  expect(new Set([translatedText, ...alternatives]).size).toBe(3);
});

test.each([
  [{ q: undefined }, 400, /^q: /],
  [{ target: 'fr' }, 400, /de to fr is not supported/],
  [{ source: 'en', target: 'de' }, 400, /translates de to en/],
  [{ format: 'pdf' }, 400, /^format: /],
  [{ q: Array(501).fill('a') }, 400, /500 texts/],
  [{ q: '. '.repeat(10_001) }, 400, /limit is 10000/],
  [{ api_key: 'guess' }, 403, /Invalid API key/],
  [{ api_key: '' }, 403, /api_key/],
])('a faulty request is refused (%#)', async (fields, status, error) => {
  expect(await post('translate', { q: OVEN, ...DE_EN, api_key: KEY, ...fields })).toEqual({
    status,
    body: { error: expect.stringMatching(error) },
  });
});

test('a suggestion is learnt at once, and a bad one is refused', async () => {
  const suggest = (q: string, s: string) => post('suggest', new URLSearchParams({ q, s, ...DE_EN, api_key: KEY }));
  expect(await suggest('Der Wok glüht.', 'The wok is glowing.')).toEqual({ status: 200, body: { success: true } });
  expect((await translate({ q: 'Der Wok glüht.' })).translatedText).toBe('The wok is glowing.');
  expect((await suggest('%s glüht.', 'It is glowing.')).status).toBe(400);
});

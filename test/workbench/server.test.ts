import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Hono } from 'hono';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { limitOpenRequests, MAX_OPEN_REQUESTS } from '../../src/server/guards.js';
import { MAX_BODY_BYTES } from '../../src/server/request.js';
import { serveWorkbench } from '../../src/server/serve.js';
import { loadTreebank } from '../../src/store/treebank-folder.js';
import { twinbank } from '../support/cli.js';
import { scratch } from '../support/files.js';
import { serveHere, startServer, type TestServer } from '../support/server.js';
import { DOG, linkTexts, SOUP, saveTreebank, treebankOf } from './treebanks.js';

const soupFolder = () => saveTreebank(scratch()('bank'), treebankOf([SOUP, DOG]));
const ends = (links: { source: number; target: number }[]) => links.map((link) => `${link.source}-${link.target}`);

describe('searching over HTTP', () => {
  test('tokenises what is typed, and gives the text of each hit', async () => {
    const stop = { source: '[S N/Suppe P/!]', target: 'N/soup' };
    const { call } = await serveHere(await saveTreebank(scratch()(), treebankOf([SOUP, stop])));
    expect((await call('GET', 'search?source=suppe!&target=')).body).toMatchObject({
      pairCount: 1,
      hits: [{ pair: 1, origin: 'kitchen.tsv, line 2', tokens: { source: ['Suppe', '!'] } }],
    });
  });

  test('reviewing starts with the least confident pair, and drops those that are approved', async () => {
    const { call } = await serveHere(await soupFolder());
    const queue = async () => (await call('GET', 'search?order=confidence&status=unapproved')).body.hits;
    expect(await queue()).toMatchObject([{ pair: 1 }, { pair: 0 }]);
    await call('POST', 'pairs/1/edits', { action: 'approve' });
    expect(await queue()).toMatchObject([{ pair: 0 }]);
  });
});

describe('correcting over HTTP', () => {
  test('an ill-formed link is refused until the caller says what to do, and one undo takes all of it back', async () => {
    const { call } = await serveHere(await soupFolder());
    const before = (await call('GET', 'pairs/0')).body;
    const link = { action: 'add', source: 2, target: 3 };
    expect(await call('POST', 'pairs/0/edits', link)).toMatchObject({
      status: 409,
      body: { conflicts: [{ source: 3, target: 3 }] },
    });

    const replaced = (await call('POST', 'pairs/0/edits', { ...link, conflicts: 'replace' })).body;
    expect(ends(replaced.pair.links)).toEqual(['0-0', '1-1', '2-3']);
    await call('DELETE', `corrections/${replaced.id}`);
    expect((await call('GET', 'pairs/0')).body).toEqual(before);

    const kept = (await call('POST', 'pairs/0/edits', { ...link, conflicts: 'keep' })).body;
    expect(ends(kept.pair.links.filter(({ illFormed }) => illFormed))).toEqual(['2-3', '3-3']);
  });

  test('an approval is refused if the pair has edits that the approver has not seen', async () => {
    const { call } = await serveHere(await soupFolder());
    const { pair } = (await call('POST', 'pairs/0/edits', { action: 'add', source: 4, target: 4 })).body;
    expect((await call('POST', 'pairs/0/edits', { action: 'approve', edits: [] })).status).toBe(409);
    expect((await call('POST', 'pairs/0/edits', { action: 'approve', edits: pair.edits })).status).toBe(201);
  });

  test('an edit cannot be undone under a later approval, which would keep it in force', async () => {
    const { call } = await serveHere(await soupFolder());
    const added = (await call('POST', 'pairs/0/edits', { action: 'add', source: 4, target: 4 })).body;
    const approved = (await call('POST', 'pairs/0/edits', { action: 'approve' })).body;
    await call('POST', 'pairs/1/edits', { action: 'approve' });
    const undo = async ({ id }) => (await call('DELETE', `corrections/${id}`)).status;
    expect([await undo(added), await undo(approved), await undo(added)]).toEqual([409, 200, 200]);
  });

  test('two servers on one folder lose no edit and see each other', async () => {
    const folder = await saveTreebank(scratch()(), treebankOf([{ ...SOUP, links: '' }]));
    const servers = [await serveHere(folder), await serveHere(folder)];
    const nodes = [0, 1, 2, 3, 4, 5, 6];
    await Promise.all(
      nodes.map((n) => servers[n % 2].call('POST', 'pairs/0/edits', { action: 'add', source: n, target: n })),
    );
    for (const { call } of servers)
      expect(ends((await call('GET', 'pairs/0')).body.links)).toEqual(nodes.map((n) => `${n}-${n}`));
  });

  test('every edit that was answered survives a kill in the midst of others', async () => {
    const folder = await soupFolder();
    const server = await startServer(folder);
    const answered: string[] = [];
    const edit = async (n: number) => {
      const { body } = await server.call('POST', 'pairs/0/edits', {
        action: 'add',
        source: 4 + (n % 3),
        target: 4 + (n % 3),
      });
      if (answered.push(body.id) === 10) await server.kill();
    };
    await Promise.allSettled(Array.from({ length: 40 }, (_, n) => edit(n)));
    const { body } = await (await serveHere(folder)).call('GET', 'pairs/0');
    expect(answered.length).toBeGreaterThanOrEqual(10);
    expect(body.edits).toEqual(expect.arrayContaining(answered));
    expect(linkTexts(await loadTreebank(folder), 0)).toContain('VP ist heiß = VP is hot');
  });

  test('after a rebuild, a stale page cannot edit the wrong pair, and edits that no longer fit are listed', async () => {
    const folder = await soupFolder();
    const { body } = await (await serveHere(folder)).call('POST', 'pairs/0/edits', {
      action: 'add',
      source: 4,
      target: 4,
    });
    const { call } = await serveHere(await saveTreebank(folder, treebankOf([DOG])));
    const stale = { action: 'remove', source: 1, target: 1, fingerprint: body.pair.fingerprint };
    expect((await call('POST', 'pairs/0/edits', stale)).status).toBe(409);
    expect((await call('GET', 'corrections?unfit=true')).body).toMatchObject({
      count: 1,
      edits: [{ id: body.id, pairs: [], fits: false, tokens: { target: ['The', 'soup', 'is', 'hot'] } }],
    });
  });

  test('an edit that cannot be stored is not confirmed, and the next one is', async () => {
    const folder = await soupFolder();
    const { call } = await serveHere(folder);
    mkdirSync(join(folder, 'corrections.jsonl'));
    const failed = await call('POST', 'pairs/0/edits', { action: 'approve' });
    expect(failed).toMatchObject({ status: 500, body: { error: expect.stringContaining('corrections.jsonl') } });
    rmSync(join(folder, 'corrections.jsonl'), { recursive: true });
    expect((await call('POST', 'pairs/0/edits', { action: 'approve' })).status).toBe(201);
  });
});

describe('guards', () => {
  /** `fetch` will not set these headers. The connection itself always goes to the test's own server. */
  const statusWith = (url: string, method: string, headers: Record<string, string>) =>
    new Promise((resolve, reject) => {
      request(url, { method, headers }, (response) => resolve(response.resume().statusCode))
        .on('error', reject)
        .end(method === 'POST' ? '{"action":"approve"}' : undefined);
    });

  test('another web site can neither read nor edit', async () => {
    const { url, call } = await serveHere(await soupFolder());
    const foreign = [
      { Host: 'other.invalid' },
      { Host: 'localhost.other.invalid', Origin: 'http://localhost.other.invalid' },
      { Origin: 'http://other.invalid' },
      { Origin: 'http://127.0.0.1' },
      { Origin: 'null' },
      { 'Sec-Fetch-Site': 'same-site' },
    ];
    for (const headers of foreign) {
      expect(await statusWith(`${url}api/pairs/0`, 'GET', headers)).toBe(403);
      expect(await statusWith(`${url}api/pairs/0/edits`, 'POST', headers)).toBe(403);
    }
    expect((await call('GET', 'corrections')).body.count).toBe(0);
    expect(await statusWith(`${url}api/pairs/0/edits`, 'POST', { Origin: new URL(url).origin })).toBe(201);
    expect(await statusWith(url, 'GET', { 'Sec-Fetch-Site': 'cross-site' })).toBe(200);
  });

  test('pages and refusals forbid inline scripts, framing and type sniffing', async () => {
    const { url } = await serveHere(await soupFolder());
    for (const path of ['', 'api/pairs/9']) {
      const { headers } = await fetch(url + path);
      expect(headers.get('content-security-policy')).toMatch(/script-src 'self';.*frame-ancestors 'none'/);
      expect(headers.get('x-content-type-options')).toBe('nosniff');
    }
  });

  test('a bad request gets a 4xx that names the fault, and the server goes on', async () => {
    const { call } = await serveHere(await soupFolder());
    const cases: [string, string, unknown, number, string][] = [
      ['GET', 'search?limit=-1', undefined, 400, 'limit'],
      ['GET', 'search?sorce=Suppe', undefined, 400, 'sorce'],
      ['GET', `search?source=${'a+'.repeat(40)}`, undefined, 400, '32 words'],
      ['GET', 'pairs/2', undefined, 404, 'no such pair'],
      ['GET', 'pairs/%ff', undefined, 404, 'no such pair'],
      ['POST', 'pairs/0/edits', '{"action":', 400, 'JSON'],
      ['POST', 'pairs/0/edits', null, 400, 'object'],
      ['POST', 'pairs/0/edits', { action: 'add', source: 0.5, target: 0 }, 400, 'source'],
      ['POST', 'pairs/0/edits', { action: 'add', source: 0, target: 7 }, 400, 'no such node'],
      ['POST', 'pairs/0/edits', ' '.repeat(MAX_BODY_BYTES + 1), 413, 'longer'],
      ['POST', 'pairs/0/edits', { action: 'remove', source: 4, target: 5 }, 409, 'not linked'],
      ['GET', 'examples?source=Suppe', undefined, 400, 'target: This is required'],
      ['POST', 'search', {}, 405, 'Use GET'],
      ['DELETE', 'corrections/none', undefined, 404, 'no such edit'],
      ['POST', 'translate', { text: 'Suppe' }, 404, 'treebank folder'],
    ];
    for (const [method, path, body, status, words] of cases) {
      expect(await call(method, path, body), path).toMatchObject({
        status,
        body: { error: expect.stringContaining(words) },
      });
    }
    expect((await call('GET', 'info')).body).toMatchObject({ kind: 'treebank', pairCount: 2, translates: false });
  });

  test('a body of undeclared length is read, up to the same limit', async () => {
    const { url } = await serveHere(await soupFolder());
    const post = async (text: string) => {
      const init = { method: 'POST', body: new Blob([text]).stream(), duplex: 'half' };
      return (await fetch(`${url}api/pairs/0/edits`, init)).status;
    };
    expect(await post('{"action":"approve"}')).toBe(201);
    expect(await post('{"action":"approve"}'.padEnd(4 * MAX_BODY_BYTES))).toBe(413);
  });

  test('requests past the queue limit are turned away until there is room', async () => {
    let finish = () => {};
    const finished = new Promise<void>((resolve) => {
      finish = resolve;
    });
    const app = new Hono().use(limitOpenRequests()).get('/', (context) => finished.then(() => context.text('done')));
    const waiting = Array.from({ length: MAX_OPEN_REQUESTS }, () => app.request('/'));
    expect((await app.request('/')).status).toBe(429);
    finish();
    expect(new Set((await Promise.all(waiting)).map(({ status }) => status))).toEqual(new Set([200]));
    expect((await app.request('/')).status).toBe(200);
  });

  test('a port in use is refused with a remedy', async () => {
    const folder = await soupFolder();
    const port = Number(new URL((await serveHere(folder)).url).port);
    await expect(serveWorkbench(folder, { port })).rejects.toThrow(/is in use.*--port/);
  });
});

describe('a served model', () => {
  const folder = mkdtempSync(join(tmpdir(), 'twinbank-test-'));
  let server: TestServer;
  beforeAll(async () => {
    const corpus = ['examples/kitchen/train', '--from', 'de', '--to', 'en'];
    expect(twinbank(['train', ...corpus, '--recipe', 'paper', '--threads', '1', '--out', folder]).status).toBe(0);
    server = await startServer(folder);
  });
  afterAll(async () => {
    await server.kill();
    rmSync(folder, { recursive: true });
  });
  const translate = async (body: object) => (await server.call('POST', 'translate', body)).body;

  test('answers many clients as the command does, line for line', async () => {
    const text = readFileSync('examples/kitchen/test.de', 'utf8');
    const expected = twinbank(['translate', folder, '--threads', '1'], { input: text }).stdout;
    const replies = await Promise.all(text.split('\n').map((line) => translate({ text: line })));
    expect(replies.map(({ translation }) => translation).join('\n')).toBe(expected);
    expect((await translate({ text: text.replaceAll('\n', '\r\n') })).translation).toBe(expected);
  });

  test('marks unknown words, and leads from each other phrase to a training sentence', async () => {
    const [{ phrases, sourceTokens, targetTokens }] = (await translate({ text: 'Meine Schwester sucht Xylophone' }))
      .lines;
    const words = (tokens: string[], { start, end }) => tokens.slice(start, end).join(' ');
    expect(phrases.filter(({ unknown }) => unknown).map(({ source }) => words(sourceTokens, source))).toEqual([
      'Xylophone',
    ]);
    for (const { source, target } of phrases.filter(({ unknown }) => !unknown)) {
      const query = new URLSearchParams({ source: words(sourceTokens, source), target: words(targetTokens, target) });
      expect((await server.call('GET', `examples?${query}`)).body.pairCount).toBeGreaterThan(0);
    }
  });

  test('completes a prefix, and on request its last word too', async () => {
    const text = 'Die Soße ist zu heiß.';
    expect((await translate({ text, prefix: 'This sauce' })).translation).toMatch(/^This sauce .*hot/);
    expect((await translate({ text, prefix: 'The sa', partialWord: true })).translation).toMatch(/^The sauce /);
    expect((await translate({ text, prefix: 'The gravy', partialWord: true })).translation).toMatch(/^The gravy /);
  });

  test('refuses a misspelt field', async () => {
    expect((await translate({ text: 'Suppe', prefx: 'The' })).error).toContain('prefx');
  });

  test('refuses text past its limits', async () => {
    for (const [text, status] of [
      ['a '.repeat(30_000), 413],
      ['\n'.repeat(600), 413],
      ['a '.repeat(11_000), 422],
      [7, 400],
    ]) {
      expect((await server.call('POST', 'translate', { text })).status).toBe(status);
    }
  });

  test('names the line that it cannot translate', async () => {
    expect((await translate({ text: `Suppe\n\n${'a '.repeat(11_000)}` })).error).toMatch(/^line 3: this sentence /);
  });

  test('lists terms, and gives the filtered list as a file', async () => {
    expect((await server.call('GET', 'terms?contains=KÜHL')).body.terms[0]).toMatchObject({
      source: 'Kühlschrank',
      target: 'fridge',
    });
    const response = await fetch(`${server.url}api/terms?contains=fridge&format=csv`);
    expect(response.headers.get('content-disposition')).toContain('terms.csv');
    expect(await response.text()).toMatch(/^Kühlschrank,fridge,/m);
  });
});

import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readDocument, writeDocument } from '../../src/editor/document-file.js';
import type { RowEdit } from '../../src/editor/row-edit.js';
import { isConfirmed, Rows } from '../../src/editor/rows.js';
import { DocumentStore } from '../../src/store/document-store.js';
import { putWords } from '../../src/web/editor/rewording.js';
import { scratch } from '../support/files.js';

const languages = { source: 'en', target: 'de' };
const edit = (id: string, time: number, more: Partial<RowEdit> = {}): RowEdit => ({
  id,
  time,
  row: 0,
  side: 'target',
  text: `<${id}>`,
  ...more,
});
const played = (edits: RowEdit[]) => new Rows([{ text: 'Soup', line: 1 }]).play(edits).rows[0];

describe('the log of edits', () => {
  test('of edits that did not know of each other, in any order and with repeats, the latest stands and none is lost', () => {
    const times = fc.array(fc.nat(8), { minLength: 1 });
    const property = fc.property(times, (order) => {
      const { target } = played(order.map((time) => edit(`${time}`, time)));
      expect(target.text).toBe(`<${Math.max(...order)}>`);
      expect(new Set([target.text, ...target.earlier])).toEqual(new Set(order.map((time) => `<${time}>`)));
    });
    fc.assert(property, { seed: 1 });
  });

  test('typing keeps no earlier wording, and replacing does', () => {
    const edits = [edit('a', 1), edit('b', 2, { follows: 'a' }), edit('c', 3, { follows: 'b', replaces: true })];
    expect(played(edits).target.earlier).toEqual(['<b>']);
  });

  test('a changed source keeps the translation, but not its confirmation', () => {
    const confirmed = edit('a', 1, { confirms: 'Soup' });
    const changed = played([confirmed, edit('b', 2, { side: 'source' })]);
    expect([isConfirmed(played([confirmed])), isConfirmed(changed), changed.target.text]).toEqual([true, false, '<a>']);
  });

  test('is read from any position, and outlasts a line that a crash cut short', async () => {
    const model = scratch()('model');
    mkdirSync(model);
    const store = new DocumentStore(model);
    const { id } = await store.add({ name: 'a.txt', plain: true, languages, segments: [] }, Buffer.from('Soup'));
    await store.append(id, [edit('ä', 1)]);
    appendFileSync(join(model, 'documents', id, 'edits.jsonl'), '{"id":"cut');
    const { edits, position } = await store.edits(id);
    await store.append(id, [edit('b', 2)]);
    expect([edits, (await store.edits(id, position)).edits]).toEqual([[edit('ä', 1)], [edit('b', 2)]]);
    expect([store.has(id), store.has(`../documents/${id}`)]).toEqual([true, false]);
  });
});

describe('a downloaded file', () => {
  /** The first row is confirmed, and the second is a draft. */
  async function filled(name: string, text: string) {
    const file = { name, bytes: Buffer.from(text) };
    const content = await readDocument(file, languages, false);
    const drafts = [true, false].map((confirmed) => ({
      translation: confirmed ? 'Eins' : 'Zwei',
      warnings: [],
      confirmed,
    }));
    return { ...content, text: Buffer.from(await writeDocument(file, content, async () => drafts)).toString() };
  }

  test.each(['\n', '\r\n'])('loses the fuzzy flag of a confirmed PO entry, with the line end %j', async (end) => {
    const entries =
      '# twinbank: Look.\n#: a.c\n#, fuzzy\n#| msgid "On"\nmsgid "One"\nmsgstr "An"\n\nmsgid "Two"\nmsgstr ""\n';
    const { segments, text } = await filled('a.po', entries.replaceAll('\n', end));
    expect(segments.map(({ fuzzy }) => fuzzy)).toEqual(['An', undefined]);
    expect(text.replaceAll(end, '\n')).toMatch(
      /\n\n#: a.c\nmsgid "One"\nmsgstr "Eins"\n\n#, fuzzy\nmsgid "Two"\nmsgstr "Zwei"\n$/,
    );
  });

  test.each([
    ['a.po', '#, fuzzy, c-format\nmsgid "One"\nmsgstr "An"\n\nmsgid "Two"\nmsgstr ""\n', /\n#, c-format\nmsgid "One"/],
    ['a.csv', 'en,de\nOne,\nTwo,\n', /One,Eins,\nTwo,Zwei,\w/],
    ['a.txt', 'One\r\n \r\nTwo\n', /^Eins\r\n \r\nZwei\n$/],
    [
      'a.xlf',
      '<xliff version="1.2"><file source-language="en" target-language="de"><body><trans-unit id="1"><source>One</source></trans-unit><trans-unit id="2"><source>Two</source></trans-unit></body></file></xliff>',
      /<target state="translated">Eins<.*state="needs-review-translation"[^>]*>Zwei</,
    ],
    [
      'b.xlf',
      '<xliff version="2.0" srcLang="en" trgLang="de"><file id="f"><unit id="1"><segment><source>One</source></segment></unit><unit id="2"><segment><source>Two</source></segment></unit></file></xliff>',
      /<segment state="translated">.*Eins.*state="initial".*Zwei/,
    ],
  ])('%s marks no confirmed row for review', async (name, text, expected) => {
    expect((await filled(name, text)).text).toMatch(expected);
  });

  test('a file with nothing to translate is refused', async () => {
    await expect(filled('a.po', 'msgid "One"\nmsgstr "Eins"\n')).rejects.toThrow('no text that lacks a translation');
  });
});

test.each([
  ['Ö_ffnen Sie es', 0, 7, 'starten', '_Starten Sie es'],
  ['die  Datei .', 5, 10, 'Akte', 'die  Akte .'],
  ['die Datei', 3, 3, 'neue', 'die neue Datei'],
  ['打开', 2, 2, '文件', '打开文件'],
])('words that are put into %j change nothing else', (text, start, end, words, expected) => {
  expect(putWords(text, { start, end }, words, 'de')).toBe(expected);
});

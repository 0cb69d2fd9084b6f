import { expect, test } from 'vitest';
import { loadParser, PARSER_LANGUAGES, saveParser } from '../../src/store/parser-model.js';
import { twinbank } from '../support/cli.js';
import { KITCHEN, scratch } from '../support/files.js';

test.each(PARSER_LANGUAGES)('the shipped parser for %s knows its language', async (language) => {
  expect((await loadParser(language)).language).toBe(language);
});

test('a trained parser is refused for another language, unless it was stored without one', async () => {
  const path = scratch({ trees: '(S (N Boote) (V fahren))\n' });
  const cwd = path();
  twinbank(['parser', 'train', 'trees', '--lang', 'deu', '--epochs', '1', '--width', '8', '--out', 'de.twb'], { cwd });
  for (const args of [
    ['parse', '--lang', 'en', '--model', 'de.twb'],
    ['parser', 'evaluate', 'trees', '--lang', 'en', '--model', 'de.twb'],
    ['treebank', KITCHEN, '--from', 'de', '--to', 'en', '--target-parser', 'de.twb', '--out', 'bank'],
  ]) {
    const { status, stderr } = twinbank(args, { cwd });
    expect([status, stderr]).toEqual([
      1,
      expect.stringContaining('de.twb: this parser is for deu, but the text is in en'),
    ]);
  }
  for (const language of ['de-CH', 'src', 'ourlanguage']) await loadParser(path('de.twb'), language);
  await saveParser(path('old.twb'), { ...(await loadParser(path('de.twb'))), language: undefined });
  expect(await loadParser(path('old.twb'), 'en')).not.toHaveProperty('language');
});

import { expect, test } from 'vitest';
import { inlineExecutor } from '../../src/core/executor.js';
import { rowsOf } from '../../src/core/rows.js';
import { encodeText } from '../../src/corpus/corpus.js';
import { packLink } from '../../src/corpus/links.js';
import { buildPhraseTable } from '../../src/phrases/build-table.js';
import { PhraseTable } from '../../src/phrases/phrase-table.js';

test('pruning drops the long phrases that were seen once, and changes no other pair', async () => {
  const sentences = ['a b c d', 'a b c e', 'f b c d g'].map((line) => line.split(' '));
  const corpus = { source: encodeText(sentences), target: encodeText(sentences) };
  const links = rowsOf(
    Uint32Array,
    sentences.map((words) => words.map((_, at) => packLink(at, at))),
  );
  const build = async (options) =>
    new PhraseTable(await buildPhraseTable({ corpus, wordLinks: [links] }, options, inlineExecutor));
  const [whole, pruned] = [await build({}), await build({ maxInsignificantLength: 2 })];
  const kept = [...whole.pairs()].filter(({ source, count }) => source.length <= 2 || count > 1);
  expect([...pruned.pairs()]).toEqual(kept);
  expect(kept.filter(({ source }) => source.length > 2)).toHaveLength(2);
  for (const pair of kept) expect([...pruned.pairsOf(pruned.find(pair.source))]).toEqual([pair]);
});

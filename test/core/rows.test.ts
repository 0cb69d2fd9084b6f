import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shardSpans } from '../../src/core/executor.js';
import { PairIndex } from '../../src/core/pair-index.js';
import { concatRows, rowsOf, sliceRows } from '../../src/core/rows.js';
import { UNKNOWN_WORD, Vocabulary, VocabularyBuilder } from '../../src/text/vocabulary.js';

test('rows cut into shards and joined again are unchanged', () => {
  fc.assert(
    fc.property(fc.array(fc.array(fc.integer())), fc.integer({ min: 1, max: 5 }), (lists, size) => {
      const rows = rowsOf(Int32Array, lists);
      const shards = shardSpans(lists.length, size).map((span) => sliceRows(rows, span));
      expect(concatRows(Int32Array, shards)).toEqual(rows);
    }),
  );
});

test('a pair index numbers pairs as a Map would', () => {
  const small = fc.integer({ min: -9, max: 9 });
  fc.assert(
    fc.property(fc.array(fc.tuple(small, small), { size: 'large' }), (pairs) => {
      const index = new PairIndex();
      const oracle = new Map();
      for (const [first, second] of pairs) {
        const key = `${first} ${second}`;
        expect(index.find(first, second)).toBe(oracle.get(key) ?? -1);
        if (!oracle.has(key)) oracle.set(key, oracle.size);
        expect(index.add(first, second)).toBe(oracle.get(key));
      }
    }),
  );
});

test('a vocabulary gives back every word, and knows no other', () => {
  fc.assert(
    fc.property(
      fc.uniqueArray(fc.string({ unit: 'binary' }), { minLength: 1, size: 'medium' }),
      ([absent, ...words]) => {
        const builder = new VocabularyBuilder();
        const ids = words.map((word) => builder.add(`<${word}>`, 1, word.length + 1));
        const vocabulary = new Vocabulary(builder.build());
        expect(vocabulary.words()).toEqual(words);
        expect(words.map((word) => vocabulary.idOf(word))).toEqual(ids);
        expect(vocabulary.idOf(absent)).toBe(UNKNOWN_WORD);
      },
    ),
  );
});

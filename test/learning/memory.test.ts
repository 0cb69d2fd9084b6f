import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rowsOf } from '../../src/core/rows.js';
import { encodeText } from '../../src/corpus/corpus.js';
import { faultOf } from '../../src/learning/learnt-pair.js';
import { LearntPairs } from '../../src/learning/learnt-pairs.js';
import { logLine, parseLog } from '../../src/learning/log.js';
import { editDistance, similarityOf } from '../../src/memory/similarity.js';
import { buildMemory } from '../../src/memory/trained-memory.js';
import { TranslationMemory } from '../../src/memory/translation-memory.js';

const languages = { source: 'en', target: 'de' };
const seeded = { seed: 1, numRuns: 100 };

function slowDistance(first: string, second: string) {
  let row = Array.from({ length: second.length + 1 }, (_, at) => at);
  for (let i = 0; i < first.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < second.length; j++)
      next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + Number(first[i] !== second[j])));
    row = next;
  }
  return row[second.length];
}

test("the edit distance is Levenshtein's, over several blocks too", () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', 'ß', '語'), maxLength: 110, size: 'max' });
  fc.assert(
    fc.property(text, text, (first, second) => editDistance(first, second) === slowDistance(first, second)),
    seeded,
  );
});

test('a stored sentence is found again with a word changed, whether trained or learnt', () => {
  const word = fc.stringMatching(/^[a-h]{4,7}$/);
  const sentences = fc.array(fc.uniqueArray(word, { minLength: 5, maxLength: 9 }), { minLength: 1, maxLength: 40 });
  fc.assert(
    fc.property(sentences, fc.nat(), (all, pick) => {
      const lines = all.map((words) => words.join(' '));
      const bytes = rowsOf(
        Uint8Array,
        lines.map((line) => Buffer.from(line)),
      );
      const data = buildMemory({ source: encodeText(all), sources: bytes, translations: bytes, tokenized: false });
      const pairs = lines.map((source) => ({ source, target: source }));
      const asked = all[pick % all.length].with(2, 'xyz').join(' ');
      const best = Math.max(...lines.map((line) => similarityOf(asked, line)));
      for (const [trained, learnt] of [
        [data, []],
        [undefined, pairs],
      ] as const) {
        const memory = new TranslationMemory(trained, new LearntPairs(languages, learnt), languages, (text) =>
          text.split(' '),
        );
        expect(memory.nearest(asked)[0].similarity).toBe(best);
      }
    }),
    { ...seeded, numRuns: 30 },
  );
});

test.each([
  [{ source: ' ', target: 'a' }, 'the source is empty.'],
  [{ source: 'a', target: '' }, 'the target is empty.'],
  [{ source: 'a '.repeat(3000), target: 'b '.repeat(3000) }, 'the source has 6000 characters'],
  [{ source: 'Open', target: 'auf '.repeat(100) }, 'the target is far too long'],
  [{ source: 'Open %s', target: 'Öffnen' }, 'the target lacks %s.'],
  [{ source: '%s of %s', target: '%s von %d' }, 'the target lacks %s and adds %d.'],
  [{ source: 'Hi {name}', target: 'Hallo {Name}' }, 'lacks {name} and adds {Name}'],
  [{ source: 'A <b>cat</b>', target: 'Eine Katze' }, 'lacks </b>'],
  [{ source: '%d files', target: 'Dateien', count: 5 }, 'lacks %d'],
  [{ source: '%d file', target: 'Eine Datei', count: 1 }, undefined],
  [{ source: '%s of %d', target: '%2$d: %1$s' }, undefined],
  [{ source: 'Copy %s to %d', target: '%d nach %s kopieren' }, 'number them all, as in %2$d.'],
  [{ source: '%u of %d', target: '%d: %u', formats: ['c'] }, "%d would get the value of the source's %u"],
  [{ source: '%s of %d', target: '%1$d: %2$s' }, 'as in %2$d'],
  [{ source: '%s of %d', target: '%2$d: %s' }, 'numbers only some'],
  [{ source: '%d file in %s', target: 'Eine Datei in %s', count: 1 }, 'as in %2$s'],
  [{ source: '%(a)s of %(b)d', target: '%(b)d: %(a)s' }, undefined],
  [{ source: '%x at %X', target: '%X am %x' }, undefined],
  [{ source: '%m/%d', target: '%d.%m' }, undefined],
  [{ source: '<none> &amp; 5% off', target: '<keine> und 5 % weniger' }, undefined],
  [{ source: '{n, plural, one {cat} other {cats}}', target: '{n, plural, one {Katze} other {Katzen}}' }, undefined],
])('the fault of %j is %s', (pair, fault) => {
  expect(faultOf(pair)).toEqual(fault && expect.stringContaining(fault));
});

test('a write that is cut at any byte costs no other entry, even one that follows on its line', () => {
  const [first, cut, last] = ['Öl', '{"source":"語"}', 'Salz'].map((target) => ({ source: 'x', target }));
  const [before, middle, after] = [first, cut, last].map((pair) => Buffer.from(logLine(pair, languages)));
  for (let length = 0; length < middle.length; length++) {
    const entries = parseLog(Buffer.concat([before, middle.subarray(0, length), after]), languages);
    expect(entries.map(({ target }) => target)).toEqual(['Öl', 'Salz']);
  }
  expect(parseLog(before, { source: 'en', target: 'fr' })).toEqual([]);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rowsOf } from '../../src/core/rows.js';
import { encodeText } from '../../src/corpus/corpus.js';
import { buildMemory, TrainedMemory } from '../../src/memory/trained-memory.js';

const sentence = fc.array(fc.constantFrom('a', 'A', 'b'), { maxLength: 3 });

test('a sentence gets its commonest translation, the latest of equals, and an unseen one gets none', () => {
  fc.assert(
    fc.property(
      fc.array(fc.tuple(sentence, fc.constantFrom('', 'ja', 'sí', 'oui')), { size: 'medium' }),
      sentence,
      (pairs, asked) => {
        const translations = rowsOf(
          Uint8Array,
          pairs.map(([, text]) => Buffer.from(text)),
        );
        const memory = new TrainedMemory(
          buildMemory({ source: encodeText(pairs.map(([tokens]) => tokens)), translations, tokenized: false }),
          { source: 'de', target: 'en' },
        );
        const own = pairs
          .filter(([tokens, text]) => text && asked.length > 0 && tokens.join() === asked.join())
          .map(([, text]) => text);
        const votes = (text: string) => own.filter((other) => other === text).length;
        expect(memory.lookUp(asked)?.text).toBe(
          own.findLast((text) => own.every((other) => votes(other) <= votes(text))),
        );
      },
    ),
  );
});

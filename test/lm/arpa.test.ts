import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../src/core/errors.js';
import { inlineExecutor } from '../../src/core/executor.js';
import { encodeText } from '../../src/corpus/corpus.js';
import { readArpa } from '../../src/formats/arpa/reader.js';
import { writeArpa } from '../../src/formats/arpa/writer.js';
import { estimateLanguageModel } from '../../src/lm/kneser-ney.js';
import { LanguageModel, type TextLanguageModel } from '../../src/lm/language-model.js';
import { Vocabulary, vocabularySize } from '../../src/text/vocabulary.js';
import { scratch } from '../support/files.js';
import { awkwardToken } from '../support/text.js';
import { scoreSentence } from './score-sentence.js';

/** "the kettle sings" lacks its suffix, and "a kettle boils" its prefix. There is no <unk>. */
const PRUNED = String.raw`
\data\
ngram 1=7
ngram 2=3
ngram 3=2

\1-grams:
-99 <s> -0.5
-1 </s>
-0.9 the -0.3
-1.1 a -0.25
-1.2 kettle -0.2
-1.5 sings
-1.6e0 boils -1e-1

\2-grams:
-0.2 <s> the
-0.4 the kettle -0.15
-0.6 kettle boils

\3-grams:
-0.05 the kettle sings
-0.07 a kettle boils

\end\
`;

function scoreOf({ vocabulary, model }: TextLanguageModel, words: string[]) {
  return scoreSentence(
    new LanguageModel(model),
    words.map((word) => new Vocabulary(vocabulary).idOf(word)),
  );
}

const read = (text: string) => readArpa(scratch({ model: text })('model'));

test.each([
  ['the kettle sings', -0.2 - 0.4 - 0.05 - 1],
  ['the kettle boils', -0.2 - 0.4 - (0.15 + 0.6) - (0.1 + 1)],
  ['a kettle boils', -(0.5 + 1.1) - (0.25 + 1.2) - 0.07 - (0.1 + 1)],
  ['kettle sings', -(0.5 + 1.2) - (0.2 + 1.5) - 1],
  ['the teapot', -0.2 - (0.3 + 100) - 1],
])('backs off through a pruned model in "%s"', async (sentence, expected) => {
  expect(scoreOf(await read(PRUNED), sentence.split(' '))).toBeCloseTo(expected, 6);
});

test.each(['\r\n', '\r'])('%j, a byte-order mark, a comment and tabs change nothing', async (lineEnd) => {
  const saved = `\uFEFFmade by hand\n${PRUNED.trimEnd()}`.replaceAll('\n', lineEnd).replaceAll(' ', '\t');
  expect(await read(saved)).toEqual(await read(PRUNED));
});

test('a written model scores the same when read, whatever its words are', async () => {
  const path = scratch()('model.arpa');
  const word = fc.oneof(awkwardToken, fc.constantFrom('<s>', '\\<s>', '<UNK>', '\\end\\', '-1'));
  const corpus = fc.array(fc.array(word, { maxLength: 6 }), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(corpus, fc.integer({ min: 1, max: 10 }), fc.boolean(), async (lines, order, pruned) => {
      const { vocabulary, sentences } = encodeText([...lines, lines[0]]);
      const options = { order, prune: pruned ? [0, 1].slice(0, order) : [] };
      const model = await estimateLanguageModel(sentences, vocabularySize(vocabulary), options, inlineExecutor);
      await writeArpa(path, { vocabulary, model });
      const loaded = await readArpa(path);
      expect(loaded.model.ngramCounts).toEqual(model.ngramCounts);
      for (const words of [...lines, [...lines.flat(), 'unseen']]) {
        expect(scoreOf(loaded, words)).toBe(scoreOf({ vocabulary, model }, words));
      }
    }),
    { numRuns: 40 },
  );
});

test('a model that was read can be written again', async () => {
  const path = scratch()('model.arpa');
  await writeArpa(path, await read(PRUNED));
  expect(readFileSync(path, 'utf8')).toContain('-0.4000000\tthe kettle\t-0.1500000\n');
  expect(scoreOf(await readArpa(path), ['a', 'kettle', 'boils'])).toBeCloseTo(-4.22, 6);
});

test.each([
  ['no header', 'just text', /no \\data\\ line/],
  ['its end missing', PRUNED.slice(0, -8), /cut short/],
  ['a line missing', PRUNED.replace('-0.2 <s> the\n', ''), /promises 3 2-grams, but there are 2/],
  ['an unlisted word', PRUNED.replace('kettle boils', 'kettle hums'), /line 19: "hums" is not among the 1-grams/],
  ['a positive logarithm', PRUNED.replace('-1.5', '1.5'), /above 0/],
  ['no sentence end', PRUNED.replace('</s>', 'end'), /lack <\/s>/],
])('a file with %s is refused', async (_, text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});

test('a damaged file gives a model or an InputError', async () => {
  const patch = fc.constantFrom('', '\n', ' ', '9', '-', 'x', '\\', '<s>', '1e999', 'NaN');
  await fc.assert(
    fc.asyncProperty(fc.nat(PRUNED.length), fc.nat(12), patch, async (at, cut, text) => {
      const outcome = await read(PRUNED.slice(0, at) + text + PRUNED.slice(at + cut)).catch((error) => error);
      if (outcome instanceof Error) expect(outcome).toBeInstanceOf(InputError);
      else expect(Number.isFinite(scoreOf(outcome, ['the', 'kettle', 'boils']))).toBe(true);
    }),
  );
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { translateBranches } from '../../src/message/branches.js';
import { parseMessage, writeMessage } from '../../src/message/message.js';
import { writeSentence } from '../../src/message/write-sentence.js';
import { Translator } from '../../src/translate/translator.js';
import { RESERVED } from '../support/text.js';
import { CODES, messages, modelFrom } from './support.js';

const WORDS = ['el', 'informe', 'anual', 'consejo', 'nuevo'];
const ODDS = [
  ...RESERVED,
  ...CODES,
  ...WORDS,
  ...' \n\t._&*`¿?…字。「」\u00ad\u200b\u200e\u00a0',
  '&oacute;',
  '<b>',
  '</b>',
  '(_O)',
  'e\u0301',
  '1. ',
];
const anyText = fc.oneof(
  messages(WORDS).map(({ text }) => text),
  fc.array(fc.constantFrom(...ODDS), { size: 'medium' }).map((parts) => parts.join('')),
  fc.string({ unit: 'binary' }),
);

test('a message is its frame and its sentences, with nothing left over', () => {
  fc.assert(
    fc.property(anyText, (text) => {
      const { frame, sentences, key } = parseMessage(text, { language: 'es' });
      fc.pre(key === undefined);
      expect(frame.map((part, at) => part + (sentences[at]?.written ?? '')).join('')).toBe(text);
    }),
    { numRuns: 1000 },
  );
});

test('with a translator that returns its tokens, any message comes back byte for byte', () => {
  fc.assert(
    fc.property(anyText, fc.constantFrom('es', 'fr', 'ja'), (text, language) => {
      const message = parseMessage(text, { language });
      const translations = message.sentences.map((sentence) => {
        const tokens = sentence.pieces.map(({ text, code }, piece) => ({ text: code ?? text, piece }));
        return writeSentence(sentence, tokens, { language }).text;
      });
      expect(writeMessage(message, translations)).toBe(text);
    }),
    { numRuns: 1000 },
  );
});

test('so does a message through a whole model that knows no better than to copy', async () => {
  const translator = new Translator(await modelFrom('es', 'es', WORDS.map((word) => `${word} = ${word}`).join('\n')));
  fc.assert(
    fc.property(anyText, (text) => void expect(translator.translate(text).translation).toBe(text)),
    { numRuns: 300 },
  );
});

test('so does a message with choices', () => {
  const plain = fc.constantFrom('', 'el informe', ' # ', "d''el ", "'{' ", '{name} ', '<b>#</b>');
  const { text } = fc.letrec((tie) => ({
    text: fc
      .tuple(plain, fc.option(tie('choice'), { nil: '', depthSize: 'small', maxDepth: 3, freq: 2 }), plain)
      .map((parts) => parts.join('')),
    choice: fc
      .tuple(
        fc.constantFrom('{n, plural, offset:1 one {', '{g,select,a{', '{m, selectordinal,\n =0 {'),
        tie('text'),
        tie('text'),
      )
      .map(([opening, first, second]) => `${opening}${first}} other {${second}}}`),
  }));
  fc.assert(
    fc.property(text, (message) => {
      expect(translateBranches(message, { source: 'es', target: 'es' }, (variant) => variant)).toBe(message);
    }),
    { numRuns: 300 },
  );
});

test("with any model, the output's frame and codes are the input's, and its marks pair up", async () => {
  const side = (tokens: string[]) =>
    fc.array(fc.constantFrom(...tokens), { minLength: 1, maxLength: 3 }).map((words) => words.join(' '));
  const junk = ['%s', '%d', '<x/>', '"', '(', ')', '[', '.', '?', ':', '…'];
  const pair = fc.tuple(
    side([...WORDS, ...junk]),
    side(['the', 'report', 'new', '»', '{name}', '_file', '*', ...junk]),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(pair, { minLength: 30, maxLength: 80 }),
      fc.array(messages(WORDS), { minLength: 5, maxLength: 5 }),
      async (pairs, cases) => {
        const model = await modelFrom('es', 'en', pairs.map(([from, to]) => `${from} = ${to} !!`).join('\n'));
        // A model that loves to reorder and to add words.
        const translator = new Translator({
          ...model,
          decoder: { ...model.decoder, weights: { distortion: -1, wordPenalty: -3 } },
        });
        for (const { text, frame, codes } of cases) {
          const { translation } = translator.translate(text);
          const escaped = frame.map((part) => part.replace(/[.|()]/g, '\\$&'));
          expect(translation).toMatch(new RegExp(`^${escaped.join('.+')}$`, 's'));
          const count = (whole: string, part: string) => whole.split(part).length;
          for (const part of [...codes, ...'()[]?…\n\t_*'])
            expect([part, count(translation, part)]).toEqual([part, count(text, part)]);
          const quotes = (whole: string) => whole.replace(/[^"«»“”]/g, '').length;
          expect(quotes(translation)).toBe(quotes(text));
          const inSequence = (whole: string) => whole.match(/%s|%m|%jd|%'d|<x id/g);
          expect(inSequence(translation)).toEqual(inSequence(text));
        }
      },
    ),
    { numRuns: 60 },
  );
});

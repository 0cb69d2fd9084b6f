import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decodeText } from '../../src/corpus/corpus.js';
import { encodeLines } from '../../src/corpus/encode-lines.js';
import { isProtectedToken } from '../../src/text/codes.js';
import { detokenize } from '../../src/text/detokenizer.js';
import { splitSentences } from '../../src/text/sentences.js';
import { tokenize, tokenizerFor } from '../../src/text/tokenizer.js';
import { splitTokens } from '../../src/text/whitespace.js';
import { twinbank } from '../support/cli.js';
import { RESERVED } from '../support/text.js';

describe('tokenising, and detokenising back', () => {
  test.each([
    ['en', "Mr. Lee's dog can't swim.", "Mr. Lee 's dog ca n't swim ."],
    ['en', 'They’re the workers’ tools.', 'They ’re the workers ’ tools .'],
    ['en', `"Wait," she said, 'not yet'...`, `" Wait , " she said , ' not yet ' ...`],
    ['en', "The cats' bowls and the dogs' leads", "The cats ' bowls and the dogs ' leads"],
    ['en', 'It costs $3.50 (or 10%) in the U.S.', 'It costs $ 3.50 ( or 10 % ) in the U.S.'],
    ['en', 'See No. 5, and/or say no.', 'See No. 5 , and / or say no .'],
    ['en', 'J. Doe chose plan B.', 'J. Doe chose plan B .'],
    ['en', 'A well-known R&D file(s)—in C++!', 'A well-known R&D file(s) — in C++ !'],
    ['EN-gb', "It's -5 at 12:30.", "It 's -5 at 12:30 ."],
    ['en', 'Press <b>OK</b> or <a href="x y">here</a>.', 'Press <b> OK </b> or <a␣href="x␣y"> here </a> .'],
    ['en', 'Hi {{ user name }}, %1$s has %dpx.', 'Hi {{␣user␣name␣}} , %1$s has %dpx .'],
    ['en', 'Go to (https://x.org/a_(b)?q=1), or me@x.org.', 'Go to ( https://x.org/a_(b)?q=1 ) , or me@x.org .'],
    ['de', 'Am 3. Mai geht’s z.B. zum „Ein- und Ausgang“.', 'Am 3. Mai geht’s z.B. zum „ Ein- und Ausgang “ .'],
    ['de', 'Er sagte: »Es kostet 1.000,50 €.«', 'Er sagte : » Es kostet 1.000,50 € . «'],
    ['es', '¿Vio al Sr. Ruiz —el del bar— ayer? ¡«Sí»!', '¿ Vio al Sr. Ruiz — el del bar — ayer ? ¡ « Sí » !'],
    ['fr', "Qu'a dit l'élève aujourd'hui : « oui » ?", "Qu' a dit l' élève aujourd'hui : « oui » ?"],
    ['sw', "Ng'ombe, ngʼombe na 'ohana.", "Ng'ombe , ngʼombe na 'ohana ."],
    ['hi', 'मैं हिन्दी पढ़ती हूँ।', 'मैं हिन्दी पढ़ती हूँ ।'],
    ['ar', 'مَرْحَبًا، كيف حالك؟', 'مَرْحَبًا ، كيف حالك ؟'],
    ['fa', 'من می\u200cروم.', 'من می\u200cروم .'],
    ['he', 'זה דו"ח חדש, נכון?', 'זה דו"ח חדש , נכון ?'],
    ['und', 'ok 👩🏽\u200d🍳 ||| __proto__ <unk>', 'ok 👩🏽\u200d🍳 ||| __proto__ <unk>'],
  ])('%s: %s', (language, text, tokens) => {
    expect(tokenizerFor(language)(text).join(' ')).toBe(tokens.normalize());
    if (language !== 'und') expect(detokenize(tokens.split(' '), language)).toBe(text);
  });

  test.each([
    ['zh', '我买了3个 iPhone，你呢？他说：“好。”'],
    ['ja', '「コーヒー」を飲みます。 OK です。'],
    ['th', 'ฉันชอบกินข้าว วันนี้อากาศดี 25 องศา'],
    ['km', 'ខ្ញុំចូលចិត្តអានសៀវភៅ។ អរគុណ'],
    ['bo', 'བཀྲ་ཤིས་བདེ་ལེགས། ཐུགས་རྗེ་ཆེ།'],
  ])('%s is cut into words and keeps its own spaces', (language, text) => {
    const tokens = tokenizerFor(language)(text);
    expect(tokens.length).toBeGreaterThan(splitTokens(text).length + 1);
    expect(tokens.filter((token) => /^\p{M}/u.test(token))).toEqual([]);
    expect(detokenize(tokens, language)).toBe(text);
  });
});

const pieces = [
  ...RESERVED,
  ' ',
  ' ',
  '.',
  '-',
  "n't",
  "l'",
  'Dr',
  '3',
  'e\u0301',
  '字',
  'ไ',
  '\r',
  '\u2028',
  '\u00a0',
  '\ufeff',
  'www.',
  '{',
  '}',
  '<a b="c d">',
];
const anyLine = fc.oneof(
  fc.array(fc.constantFrom(...pieces)).map((parts) => parts.join('')),
  fc.string({ unit: 'binary' }),
);

test('tokens lie in order at their offsets, hold no whitespace, and lose nothing else', () => {
  fc.assert(
    fc.property(anyLine, fc.constantFrom('en', 'fr', 'de', 'xx'), (line, language) => {
      const tokens = tokenize(line, language);
      tokens.forEach(({ text, start, end }, at) => {
        expect(start).toBeGreaterThanOrEqual(tokens[at - 1]?.end ?? 0);
        expect(end).toBeGreaterThan(start);
        expect(splitTokens(text)).toEqual([text]);
      });
      const kept = tokens.map(({ start, end }) => line.slice(start, end)).join('');
      expect(splitTokens(kept).join('')).toBe(splitTokens(line).join(''));
      expect([...decodeText(encodeLines([line], language))]).toEqual([tokens.map((token) => token.text)]);
    }),
    { numRuns: 400 },
  );
});

test('tokenised input is split exactly as splitTokens does', () => {
  fc.assert(
    fc.property(anyLine, (line) => {
      expect(tokenizerFor('en', true)(line)).toEqual(splitTokens(line).map((token) => token.normalize()));
    }),
  );
});

test('composed and decomposed accents give the same word, at offsets into the given line', () => {
  expect(tokenize('cafe\u0301, café', 'fr')).toEqual([
    { text: 'café', start: 0, end: 5 },
    { text: ',', start: 5, end: 6 },
    { text: 'café', start: 7, end: 11 },
  ]);
});

test('very long lines are tokenised whatever they repeat', () => {
  for (const unit of ['a-', 'a.b@', '<a ', '{{', 'http://!', '/a']) {
    const line = unit.repeat(100_000 / unit.length);
    expect(tokenize(line, 'en').at(-1)?.end).toBe(line.trimEnd().length);
  }
});

test('numbers, addresses, placeholders and tags are protected, and words are not', () => {
  const tokens = tokenizerFor('en')(
    '1,000.5 -3 www.x.org/A a@b.de %s %(n)d {0} %{x} <br/> <a b="c d"> </a> &nbsp; /etc/hosts',
  );
  expect(tokens.filter((token) => !isProtectedToken(token))).toEqual([]);
  expect(['house', '3rd', '%', '<', 'e.g.', '{', '/'].filter(isProtectedToken)).toEqual([]);
});

test('a line is cut into sentences after stops and their closing marks', () => {
  const tokens = tokenizerFor('en')('Dr. Lee left. "Why?" he asked. "Go." (Now!) Fine');
  const sentences = splitSentences(tokens).map(({ start, end }) => detokenize(tokens.slice(start, end), 'en'));
  expect(sentences).toEqual(['Dr. Lee left.', '"Why?" he asked.', '"Go."', '(Now!)', 'Fine']);
});

test('the commands answer each line with one line', () => {
  const { stdout } = twinbank(['tokenize', '--lang', 'en'], { input: "\ufeffIt's\rhere.\r\n\r\nA\u2028b!" });
  expect(stdout).toBe("It 's here .\n\nA b !\n");
  expect(twinbank(['detokenize', '--lang', 'en'], { input: stdout }).stdout).toBe("It's here.\n\nA b!\n");
});

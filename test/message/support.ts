import fc from 'fast-check';
import type { TranslationModel } from '../../src/translate/model.js';
import { trainTruecaser } from '../../src/truecase/train-truecaser.js';
import { modelOf } from '../decode/models.js';
import { textOf } from '../support/text.js';

/**
 * A model from lines such as `el informe = the report`. A line that ends in `!!` is a faulty pair that the model
 * likes best, as it may after a wrong word link.
 */
export async function modelFrom(source: string, target: string, lines: string): Promise<TranslationModel> {
  const pairs = lines
    .split(/\n|;;/)
    .filter((line) => line.trim())
    .map((line) => {
      const [from, to] = line
        .replace(/!!$/, '')
        .split(' = ')
        .map((side) => side.trim());
      const [ours, theirs] = [from, to].map((side) => side.split(' ').length);
      const links = Array.from({ length: Math.min(ours, theirs) }, (_, at) => [at, at] as [number, number]);
      return { source: from, target: to, links, scores: Array(4).fill(line.endsWith('!!') ? 0 : -4) };
    });
  const decoder = await modelOf(
    pairs,
    pairs.map((pair) => pair.target),
  );
  const truecaser = trainTruecaser(textOf('A b .', 'A b .'));
  return {
    languages: { source, target },
    decoder: { ...decoder, weights: { wordPenalty: 0, distortion: 1 } },
    truecaser,
  };
}

export const CODES = [
  ...['%s', '%1$d', '%m', '%jd', "%'d", '%<PRIu64>', '%H:%M', '%L1', '%<count>d', '%#@fish@', '%(name)s'],
  ...['{0: >5}', '{name}', '{ $count }', '{{ user }}', '$t(key)', '$(NAME)', '-v', '--size=N', '*.png', ':-)'],
  ...['<name@example.org>', 'https://example.org/a?b=1', '`el informe`', '<code>el informe</code>', '<x id="2"/>'],
];
const MARKS = ['() ', '[] ', '"" ', '«» ', '“” '].map(([opening, closing]) => [opening, closing]);
const STYLES = [
  ['**', '**'],
  ['_', '_'],
  ['<b>', '</b>'],
  ['<a href="a b">', '</a>'],
  ['[', '](docs/a.md)'],
];

/** Messages with the frame and the codes that they were built from. */
export function messages(words: readonly string[]) {
  const word = fc.constantFrom(...words).map((text) => ({ text, codes: [] as string[] }));
  const code = fc.constantFrom(...CODES).map((text) => ({ text, codes: [text] }));
  const join = (parts, glue: string) => ({
    text: parts.map(({ text }) => text).join(glue),
    codes: parts.flatMap(({ codes }) => codes),
  });
  const run = fc
    .tuple(word, fc.array(fc.oneof(word, code), { maxLength: 2 }), word)
    .map((parts) => join(parts.flat(), ' '));
  const enclosed = (pairs: string[][], areCodes: boolean) =>
    fc.tuple(fc.constantFrom(...pairs), run).map(([[opening, closing], { text, codes }]) => ({
      text: opening + text + closing,
      codes: areCodes && closing.length > 2 ? [...codes, closing] : codes,
    }));
  const sentence = fc
    .tuple(
      word,
      fc.array(fc.oneof(run, enclosed(MARKS, false), enclosed(STYLES, true)), { maxLength: 3 }),
      word,
      fc.constantFrom('', '.', '?', ':', '…'),
    )
    .map(([first, middle, last, mark]) => {
      const { text, codes } = join([first, ...middle, last], ' ');
      return { text: text[0].toUpperCase() + text.slice(1) + mark, codes };
    });
  const start = fc.constantFrom('', ' ', '1. ', '• ', '  - ', '## ', '> ', 'a) ', '<p>', '\t');
  const wall = fc.constantFrom('\t', '\n\n', '</p><p>', '\n- ', ' | ', '\r\n\r\n');
  const end = fc.constantFrom('', '\n', '  ', '</p>');
  return fc
    .tuple(start, fc.array(fc.tuple(sentence, wall), { maxLength: 2 }), sentence, end)
    .map(([before, middle, last, after]) => ({
      text: before + middle.map(([{ text }, gap]) => text + gap).join('') + last.text + after,
      frame: [before, ...middle.map(([, gap]) => gap), after],
      codes: [...middle.flatMap(([{ codes }]) => codes), ...last.codes],
    }));
}

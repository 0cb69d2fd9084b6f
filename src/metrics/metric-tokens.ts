/** The tokenisers of the scoring tools. They must not follow twinbank's own, or scores would stop being comparable. */
import { UNSPACED_LETTERS } from '../text/scripts.js';
import { VocabularyBuilder } from '../text/vocabulary.js';

export const METRIC_TOKENIZERS = ['13a', 'intl', 'zh', 'char', 'none'] as const;
export type MetricTokenizer = (typeof METRIC_TOKENIZERS)[number];

/** Python's whitespace, which is what sacreBLEU splits on. */
export function isSpace(code: number): boolean {
  if (code <= 0x20) return code >= 0x1c || (code >= 0x09 && code <= 0x0d);
  return code === 0x85 || (code >= 0xa0 && code < 0xfeff && /\s/.test(String.fromCharCode(code)));
}

/** The characters that `zh` makes tokens of: most Han, CJK and general punctuation, symbols and full-width forms. */
const ZH_CHARACTER =
  /[\u2001-\u2a6d\u2e80-\u2fdf\u2ff0-\u303f\u3100-\u312f\u31a0-\u31ef\u3200-\u4db5\u4e00-\u9fbb\uf900-\ufa2d\ufa30-\ufa6a\ufa70-\ufad9\ufe10-\ufe1f\ufe30-\ufe4f\uff00-\uffef]/g;

function trimSpaces(line: string): string {
  let [start, end] = [0, line.length];
  while (start < end && isSpace(line.charCodeAt(start))) start++;
  while (start < end && isSpace(line.charCodeAt(end - 1))) end--;
  return line.slice(start, end);
}

/** mteval's rules for ASCII marks. A full stop or comma stays inside a number. */
function spacePunctuation(line: string): string {
  return line
    .replace(/[!-&(-+/:-@[-`{-~]/g, ' $& ')
    .replace(/(\D)([.,])/g, '$1 $2 ')
    .replace(/([.,])(\D)/g, ' $1 $2')
    .replace(/(\d)-/g, '$1 - ');
}

/** Each puts spaces between the tokens of a line. */
const SPACERS: Readonly<Record<MetricTokenizer, (line: string) => string>> = {
  '13a': (line) =>
    spacePunctuation(
      ` ${line.replaceAll('<skipped>', '')} `
        .replaceAll('&quot;', '"')
        .replaceAll('&amp;', '&')
        .replaceAll('&lt;', '<')
        .replaceAll('&gt;', '>'),
    ),
  zh: (line) => spacePunctuation(trimSpaces(line).replace(ZH_CHARACTER, ' $& ')),
  intl: (line) =>
    line
      .trimEnd()
      .replace(/(\P{N})(\p{P})/gu, '$1 $2 ')
      .replace(/(\p{P})(\P{N})/gu, ' $1 $2')
      .replace(/\p{S}/gu, ' $& '),
  char: (line) => [...line].join(' '),
  none: (line) => line,
};

const UNSPACED_LETTER = new RegExp(`[${UNSPACED_LETTERS}]`, 'gu');
const SPACED_WORD = new RegExp(String.raw`(?:(?![${UNSPACED_LETTERS}])[\p{L}\p{M}]){1,100}`, 'gu');
/** Japanese stays far below this, even in its most formal prose. */
const LEAST_HAN_SHARE = 0.9;

/** For a text that is mostly in a script without spaces: `zh` if that is Chinese, and otherwise `char`. */
export function tokenizerForUnspaced(lines: readonly string[]): 'zh' | 'char' | undefined {
  const count = (pattern: RegExp): number => lines.reduce((sum, line) => sum + (line.match(pattern)?.length ?? 0), 0);
  const letters = count(UNSPACED_LETTER);
  if (letters === 0 || letters <= count(SPACED_WORD)) return undefined;
  return count(/\p{sc=Han}/gu) >= LEAST_HAN_SHARE * letters ? 'zh' : 'char';
}

/** Turns lines into word ids. */
export class WordEncoder {
  readonly vocabulary: VocabularyBuilder = new VocabularyBuilder();

  constructor(
    private readonly tokenizer: MetricTokenizer,
    private readonly lowercase: boolean,
  ) {}

  encode(line: string): number[] {
    const text = SPACERS[this.tokenizer](this.lowercase ? line.toLowerCase() : line);
    const ids: number[] = [];
    for (let start = 0, at = 0; at <= text.length; at++) {
      if (at < text.length && !isSpace(text.charCodeAt(at))) continue;
      if (at > start) ids.push(this.vocabulary.add(text, start, at));
      start = at + 1;
    }
    return ids;
  }
}

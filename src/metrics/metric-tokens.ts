/** The tokenisers of the scoring tools. They must not follow twinbank's own, or scores would stop being comparable. */
import { VocabularyBuilder } from '../text/vocabulary.js';

export const METRIC_TOKENIZERS = ['13a', 'intl', 'char', 'none'] as const;
export type MetricTokenizer = (typeof METRIC_TOKENIZERS)[number];

/** Python's whitespace, which is what sacreBLEU splits on. */
export function isSpace(code: number): boolean {
  if (code <= 0x20) return code >= 0x1c || (code >= 0x09 && code <= 0x0d);
  return code === 0x85 || (code >= 0xa0 && code < 0xfeff && /\s/.test(String.fromCharCode(code)));
}

/** Each puts spaces between the tokens of a line. */
const SPACERS: Readonly<Record<MetricTokenizer, (line: string) => string>> = {
  '13a': (line) =>
    ` ${line.replaceAll('<skipped>', '')} `
      .replaceAll('&quot;', '"')
      .replaceAll('&amp;', '&')
      .replaceAll('&lt;', '<')
      .replaceAll('&gt;', '>')
      .replace(/[!-&(-+/:-@[-`{-~]/g, ' $& ')
      .replace(/(\D)([.,])/g, '$1 $2 ')
      .replace(/([.,])(\D)/g, ' $1 $2')
      .replace(/(\d)-/g, '$1 - '),
  intl: (line) =>
    line
      .trimEnd()
      .replace(/(\P{N})(\p{P})/gu, '$1 $2 ')
      .replace(/(\p{P})(\P{N})/gu, ' $1 $2')
      .replace(/\p{S}/gu, ' $& '),
  char: (line) => [...line].join(' '),
  none: (line) => line,
};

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

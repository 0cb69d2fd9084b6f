/** Cuts a message into pieces: its tokens, with the codes and Markdown's marks told apart from the text. */
import type { Span } from '../core/rows.js';
import { isCode, placeholderPattern, VISIBLE_SPACE } from '../text/codes.js';
import { type TokenizerOptions, tokenize, tokenText } from '../text/tokenizer.js';
import { type KnowsWord, type PlainText, plainText } from './soft-features.js';

/** Its span is in the message as it was written, soft features included. */
export interface Piece extends Span {
  /** The token. */
  readonly text: string;
  /** The whitespace before it. */
  readonly space: string;
  /** For a code, its characters exactly as they were written. */
  readonly code?: string;
  /** Set on Markdown's signs of emphasis, which look the same at both ends. */
  readonly emphasis?: 'opening' | 'closing';
}

export interface PieceOptions extends TokenizerOptions {
  readonly language: string;
  /** Settles what form alone cannot, such as whether `fi_le` is a name or has an access key. */
  readonly knows?: KnowsWord;
}

const EMPHASIS = /(?<![\p{L}\p{N}*_~\\])(\*{1,3}|_{1,3}|~~)(?![\s*_~.])(.{1,500}?)(?<![\s*_~\\])\1(?![\p{L}\p{N}])/gsu;
/** Nested emphasis, as in `**a *b***`, and emphasis beside a script that has no spaces. */
const STRONG = /(\*\*|~~)(?![\s*~])(.{1,500}?)(?<![\s\\])\1(?![*~])/gsu;
/** A word this long beside a placeholder is translated. A shorter one is a unit or an ending, as in `%dpx`. */
const SHORTEST_WORD_AT_CODE = 3;
const WORD_AT_CODE = new RegExp(
  String.raw`^(\p{L}{${SHORTEST_WORD_AT_CODE},})?(?:-|(=))?(${placeholderPattern()})-?(\p{L}{${SHORTEST_WORD_AT_CODE},})?$`,
  'du',
);

type Cut = Span & Pick<Piece, 'emphasis'>;

/** The signs of emphasis that lie outside codes, in order. */
function emphasisSigns(text: string, codes: readonly Span[]): Cut[] {
  const characters = text.split('');
  const hide = ({ start, end }: Span): unknown => characters.fill('\ufffc', start, end);
  codes.forEach(hide);
  const signs: Cut[] = [];
  for (const pattern of [STRONG, EMPHASIS, EMPHASIS]) {
    for (const { 0: whole, 1: sign, index } of characters.join('').matchAll(pattern)) {
      // `__init__` is a name, and a longer `__a b__` is emphasis.
      if (sign === '__' && /^\w+$/.test(whole)) continue;
      const [start, end] = [index, index + whole.length];
      const pair: Cut[] = [
        { start, end: start + sign.length, emphasis: 'opening' },
        { start: end - sign.length, end, emphasis: 'closing' },
      ];
      pair.forEach(hide);
      signs.push(...pair);
    }
  }
  return signs.sort((first, second) => first.start - second.start);
}

/** `Total%d`, `size=%d` and `%s-Datei` are a word and a code. */
function partWordsFromCode(text: string, token: Span): Span[] {
  const [, ...parts] = WORD_AT_CODE.exec(text.slice(token.start, token.end))?.indices ?? [];
  const found = parts
    .filter((part) => part !== undefined)
    .map(([start, end]) => ({ start: token.start + start, end: token.start + end }));
  return found.length > 1 ? found : [token];
}

function cutsOf(text: string, options: PieceOptions): Cut[] {
  const tokens = tokenize(text, options.language, options);
  if (options.tokenized) return tokens;
  const mayHaveEmphasis = /[*_~].*[*_~]/s.test(text) && !/[*~]/.test(options.letters ?? '');
  const codes = mayHaveEmphasis ? tokens.filter((token) => isCode(token.text) && !/^[*_]+[%{$]/.test(token.text)) : [];
  const signs = mayHaveEmphasis ? emphasisSigns(text, codes) : [];
  const tokensBetween = (start: number, end: number): Span[] =>
    tokenize(text.slice(start, end), options.language, options).map((token) => ({
      start: start + token.start,
      end: start + token.end,
    }));
  const cuts: Cut[] =
    signs.length === 0
      ? tokens
      : [
          ...signs.flatMap((sign, at) => [...tokensBetween(signs[at - 1]?.end ?? 0, sign.start), sign]),
          ...tokensBetween(signs[signs.length - 1].end, text.length),
        ];
  return /[%{$\\]/.test(text) ? cuts.flatMap((cut) => partWordsFromCode(text, cut)) : cuts;
}

function piecesOfPlain({ text, writtenSpan }: PlainText, options: PieceOptions): Piece[] {
  // Format flags can make a code of what would otherwise be none, as `% d`, and the other way round.
  const flagged = options.formats?.length ? new RegExp(placeholderPattern(options.formats), 'u') : undefined;
  let lastEnd = 0;
  return cutsOf(text, options).map((cut) => {
    const marked = text.slice(cut.start, cut.end);
    const token = tokenText(marked);
    const space = token === VISIBLE_SPACE ? text.slice(cut.start).match(/^\s*/)?.[0] : text.slice(lastEnd, cut.start);
    if (token !== VISIBLE_SPACE) lastEnd = cut.end;
    const code = isCode(token) || flagged?.test(marked) ? marked : undefined;
    return { ...writtenSpan(cut), text: token, space: space?.replace(/\S/g, '') ?? '', code, emphasis: cut.emphasis };
  });
}

export function piecesOf(text: string, options: PieceOptions): Piece[] {
  return piecesOfPlain(options.tokenized ? { text, writtenSpan: (span) => span } : plainText(text, options), options);
}

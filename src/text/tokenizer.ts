/**
 * Tokenising in the manner of Moses: punctuation is split off, while hyphenated words, numbers and abbreviations stay
 * whole. English clitics are split as in the Penn Treebank and Universal Dependencies. Nothing is escaped.
 */

import { oncePer } from '../core/maps.js';
import type { Span } from '../core/rows.js';
import { placeholderPattern, VISIBLE_SPACE, WHOLE_CODE } from './codes.js';
import { type LanguageRules, rulesFor } from './language-rules.js';
import { languageMatch } from './languages.js';
import { isUnspaced, UNSPACED_LETTERS, UNSPACED_RUN } from './scripts.js';
import { type SegmenterData, segmentRun } from './segmenter/segmenter.js';
import { isWhitespace, WHITESPACE } from './whitespace.js';

/** `start` and `end` count UTF-16 units in the line as it was given; `text` is in NFC. */
export interface Token extends Span {
  readonly text: string;
}

export interface TokenizerOptions {
  /** Split on whitespace only. */
  readonly tokenized?: boolean;
  /** Characters that are letters in this language, beside those that Unicode calls so. */
  readonly letters?: string;
  /** The text's gettext format flags, which say what its placeholders look like. */
  readonly formats?: readonly string[];
  /** A parser's learnt word boundaries, for scripts without spaces. Default: those of ICU's dictionaries. */
  readonly segmenter?: SegmenterData;
}

/** How a job's text is cut into tokens, whatever its languages. */
export interface TokenizingRequest {
  /** Split on whitespace only. */
  readonly tokenized?: boolean;
  /** By language code, characters that are letters in that language. */
  readonly letters?: Readonly<Record<string, string>>;
}

/** What a request says of one language. */
export function tokenizingOf({ tokenized, letters = {} }: TokenizingRequest, language: string): TokenizerOptions {
  const own = Object.entries(letters).filter(([code]) => languageMatch(code, language) > 0);
  return { tokenized, letters: own.map(([, characters]) => characters).join('') };
}

/** Calls `emit` with the place of each token in turn. `tokenText` turns the text there into the token. */
export type Scanner = (line: string, emit: (start: number, end: number) => void) => void;

const { raw } = String;
const LETTER = raw`(?:(?![${UNSPACED_LETTERS}])[\p{L}\p{N}_]|[\p{M}\p{Cf}](?<!\ufeff))`;
/** Marks that do not part the letters on either side: `e-mail`, `R&D`, `ng'ombe`, `file.txt`, Hebrew `צה"ל`. */
const JOINER = raw`[\-‐‑־.'’‘\x60´&@·+=*^~\\׳״՞՛՜]|::|(?<=\p{sc=Hebrew})"(?=\p{sc=Hebrew})|(?<=\p{N})[,:/٫٬–](?=\p{N})|(?<=\p{N})/|:(?=\p{Ll})`;
/** `-5`, `.5`, `#tag`, `@name`, `&Open`. */
const LEAD = raw`(?<![^\s(\["“„«])(?:[+\-−.](?=\p{Nd})|[#@&](?=\p{L})(?![a-zA-Z\d]{2,31};))`;
/** `file(s)`, `Ein- und Ausgang`, `C++`, `C#`. */
const TAIL = raw`\(\p{Ll}{1,3}\)|(?<=\p{L})(?:-(?=[\s,])(?<![\s\-]-\p{L}[^\-]{0,200}-)|׳|\+\+|#)`;
const EDGE_APOSTROPHE = "['’‘]";

/** A pattern that matches any one of the characters. */
function anyOf(characters: string): string {
  return `[${Array.from(characters, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`).join('')}]`;
}

function wordPattern(apostropheIsLetter: boolean, { letters = '', formats }: TokenizerOptions): RegExp {
  const own = anyOf(letters);
  const lead = apostropheIsLetter ? raw`${LEAD}|${EDGE_APOSTROPHE}(?=\p{L}|${own})` : LEAD;
  // The apostrophe that ends `'%s'` is a quotation mark in any language.
  const tail = apostropheIsLetter ? raw`${TAIL}|(?<=[\p{L}\p{M}]|${own})(?<!%\S{1,4})${EDGE_APOSTROPHE}` : TAIL;
  // A placeholder stays with the letters that it touches (`%dpx`), since no rule could put them together again.
  const piece = `(?:${placeholderPattern(formats)}|${LETTER}|${own}){1,1000}`;
  // The bounds keep the engine's stack small on a line that is one endless word.
  return new RegExp(`(?:${lead})?${piece}(?:(?:${JOINER})${piece}){0,100}(?:${tail})?`, 'uy');
}

const WHOLE = new RegExp(WHOLE_CODE, 'uy');
const RUN = new RegExp(UNSPACED_RUN, 'uy');
/** A run of one mark (`...`, `|||`), an arrow, the start of a Markdown image, or one symbol with its modifiers, such as an emoji. */
const SYMBOL =
  /(?:[-=]>|<[-=]|!\[|([.\-–—|*=#~!?/`&])\1{0,1000}|\p{RI}{2}|.(?:\p{EMod}|\ufe0f?\u200d\p{ExtPict}){0,20})(?:[\p{M}\p{Cf}](?<!\ufeff)){0,20}/suy;
const DOTTED_ACRONYM = /^(?:\p{L}\p{M}*){1,2}(?:\.(?:\p{L}\p{M}*){1,2})+$/u;
const INITIAL = /^[\p{Lu}\p{Ll}]$/u;
/** In a language with no list, a word this short is taken for an abbreviation when a small letter follows. */
const LONGEST_UNLISTED_ABBREVIATION = 4;
/** A control character like the others, unless it starts a terminal's colour code. */
const ESCAPE = '\x1b';
const NEXT_CHARACTER = new RegExp(`[${WHITESPACE}]*(.?)`, 'suy');
const EACH_WHITESPACE = new RegExp(`[${WHITESPACE}]`, 'g');

function matchEnd(pattern: RegExp, line: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(line) ? pattern.lastIndex : start;
}

/** Latin, Greek and Cyrillic letters, which are most of most text and need no pattern. */
function isPlainLetter(code: number): boolean {
  if (code < 0x80) return (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a;
  if (code < 0x250) return code >= 0xc0 && code !== 0xd7 && code !== 0xf7;
  return (code >= 0x3ac && code < 0x3f6) || (code >= 0x400 && code < 0x482);
}

/** Whether the full stop at `stop` belongs to the word before it. */
function keepsFullStop(line: string, start: number, stop: number, rules: LanguageRules): boolean {
  if (line[stop + 1] === '.') return false;
  const word = line.slice(start, stop).normalize();
  const lower = word.toLowerCase();
  if (rules.abbreviations?.has(lower) || DOTTED_ACRONYM.test(word)) return true;
  NEXT_CHARACTER.lastIndex = stop + 1;
  const next = NEXT_CHARACTER.exec(line)?.[1] ?? '';
  if (!/[\p{L}\p{N},]/u.test(next)) return false;
  if (/^\d{1,2}(?:\.\d{1,2})?$/.test(word)) return rules.dottedOrdinals === true;
  if (INITIAL.test(word)) return word !== 'I';
  if (/\d/.test(next) && rules.numberLabels?.has(lower)) return true;
  return word.length <= LONGEST_UNLISTED_ABBREVIATION && /[\p{Ll},]/u.test(next) && /^\p{L}+$/u.test(word);
}

function textScanner(rules: LanguageRules, options: TokenizerOptions): Scanner {
  const word = wordPattern(!rules.singleQuotes, options);
  const { letters = '', segmenter } = options;
  // Text that another tool has tokenised has `it 's`.
  const loneEnclitic =
    rules.enclitic && new RegExp(raw`(?<=\w )${rules.enclitic.source.slice(0, -1)}(?![\p{L}\p{N}'’])`, 'iuy');

  const emitWord = (line: string, start: number, end: number, emit: Parameters<Scanner>[1]): void => {
    const text = line.slice(start, end);
    const afterProclitic = start + (rules.proclitic?.exec(text)?.[0].length ?? 0);
    // The `'d` of `%'d` is no clitic.
    const beforeEnclitic = end - ((!/%[\d$]*'.$/.test(text) && rules.enclitic?.exec(text)?.[0].length) || 0);
    if (afterProclitic > start) emit(start, afterProclitic);
    if (beforeEnclitic > afterProclitic) emit(afterProclitic, beforeEnclitic);
    if (end > beforeEnclitic) emit(beforeEnclitic, end);
  };

  return (line, emitToken) => {
    let lastEnd = 0;
    let lastUnspaced = false;
    const emit = (start: number, end: number): void => {
      const unspaced = line.charCodeAt(start) > 0xff && isUnspaced(line.slice(start, end));
      if ((unspaced || lastUnspaced) && lastEnd > 0 && lastEnd < start) emitToken(lastEnd, lastEnd + 1);
      emitToken(start, end);
      lastEnd = end;
      lastUnspaced = unspaced;
    };
    const scanToken = (start: number): number => {
      let end = start;
      while (end < line.length && isPlainLetter(line.charCodeAt(end))) end++;
      if (end === start && line[start] === ',') end++;
      const plain = end === line.length || line[end] === ' ' || (line[end] === ',' && line[start] !== ',');
      if (!plain) end = letters.includes(line[start]) ? start : matchEnd(WHOLE, line, start);
      if (end > start) {
        emit(start, end);
        return end;
      }
      end = Math.max(matchEnd(word, line, start), loneEnclitic ? matchEnd(loneEnclitic, line, start) : 0);
      if (end > start) {
        if (line[end] === '.' && keepsFullStop(line, start, end, rules)) end++;
        emitWord(line, start, end, emit);
        return end;
      }
      end = matchEnd(RUN, line, start);
      if (end > start) {
        let wordStart = start;
        for (const { length } of segmentRun(line, start, end, segmenter)) {
          emit(wordStart, wordStart + length);
          wordStart += length;
        }
        return end;
      }
      end = matchEnd(SYMBOL, line, start);
      emit(start, end);
      return end;
    };
    const isSpace = (at: number): boolean =>
      isWhitespace(line.charCodeAt(at)) && !(line[at] === ESCAPE && matchEnd(WHOLE, line, at) > at);
    for (let at = 0; at < line.length; ) at = isSpace(at) ? at + 1 : scanToken(at);
  };
}

const whitespaceScanner: Scanner = (line, emit) => {
  let start = 0;
  for (let at = 0; at < line.length; at++) {
    if (!isWhitespace(line.charCodeAt(at))) continue;
    if (at > start) emit(start, at);
    start = at + 1;
  }
  if (line.length > start) emit(start, line.length);
};

const dictionaryScanners = new Map<string, Scanner>();
const segmenterScanners = oncePer<SegmenterData, Map<string, Scanner>>(() => new Map());
/** Format flags come from users' files, so their combinations have no end. */
const MOST_SCANNERS = 200;

/** The tokeniser without strings, for encoding a corpus. */
export function scannerFor(language: string, options: TokenizerOptions = {}): Scanner {
  if (options.tokenized) return whitespaceScanner;
  const scanners = options.segmenter ? segmenterScanners(options.segmenter) : dictionaryScanners;
  const key = `${language} ${options.letters ?? ''} ${options.formats ?? ''}`;
  const scanner = scanners.get(key) ?? textScanner(rulesFor(language), options);
  if (scanners.size < MOST_SCANNERS) scanners.set(key, scanner);
  return scanner;
}

/** The token for text that a scanner marked: in NFC, and with no whitespace, even in `<a href="x">`. */
export function tokenText(marked: string): string {
  return marked.normalize().replace(EACH_WHITESPACE, VISIBLE_SPACE);
}

/** The tokens of a line with their places. `true` in place of the options says that it is tokenised already. */
export function tokenize(line: string, language: string, options: TokenizerOptions | boolean = {}): Token[] {
  const tokens: Token[] = [];
  scannerFor(language, typeof options === 'boolean' ? { tokenized: options } : options)(line, (start, end) => {
    tokens.push({ text: tokenText(line.slice(start, end)), start, end });
  });
  return tokens;
}

export function tokenizerFor(language: string, options?: TokenizerOptions | boolean): (line: string) => string[] {
  return (line) => tokenize(line, language, options).map((token) => token.text);
}

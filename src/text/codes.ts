/**
 * Codes are the parts of a text that must come through translation unchanged. Every repeat that can fail after a long
 * run is bounded, so that scanning a line takes linear time. The patterns are sources for the `u` flag.
 */
import { WHITESPACE } from './whitespace.js';

const { raw } = String;

const AT_WORD_START = raw`(?<![^\s(\["'“„«»‘「>])`;
/** The characters of a placeholder's name, which Python, Ruby and ICU let have Latin, Greek or Cyrillic letters. */
const NAME = raw`\w\u00c0-\u052f`;
const AT_WORD_END = raw`(?![${NAME}])`;

const URL_BODY = raw`[^${WHITESPACE}<>"«»“”„()\u3000-\u9fff\uff00-\uffef]`;
const URL_END = raw`(?:[\p{L}\p{M}\p{N}/#=_~%&+\-](?<![\u3000-\u9fff])|\(${URL_BODY}{0,200}\))`;
const URL = raw`(?:[a-zA-Z][a-zA-Z0-9+]{1,15}://|www\.|mailto:)(?:${URL_BODY}|\(${URL_BODY}{0,200}\)){0,2000}${URL_END}`;
const EMAIL = raw`[\w\u00c0-\u024f][\w\u00c0-\u024f.+%\-]{0,63}@(?:[\w\u00c0-\u024f\-]{1,63}\.){1,8}[a-zA-Z]{2,24}`;
/** `/etc/hosts`, `~/notes`, `C:\Users\me`, `docs/guide.md` */
const PATH = raw`${AT_WORD_START}(?:(?:~|\.\.?|[A-Z]:|/\w{1,60})(?:[/\\][\w.\-]{0,100}\w){1,50}/?|(?:[\w\-]{1,60}/){1,20}[\w\-]{1,60}\.[a-z]{1,5}${AT_WORD_END})`;
/** `*.png`, `.desktop`, `notes.txt`, `main()` */
const FILE_NAME = raw`${AT_WORD_START}(?:\*\.\*|(?:\*?|[\w\-]{3,60})(?:\.[a-z][a-z0-9]{1,3}){1,3}|\*?\.[a-z][\w\-]{0,30}|[a-zA-Z_][\w.]{0,60}\(\))${AT_WORD_END}(?!\.\w)`;
/** `-v` and `--size=SIZE`, but not the dash that opens an aside, `-y eso-`. */
const OPTION = raw`${AT_WORD_START}(?:--[a-zA-Z][\w\-]{0,60}(?:=[\w\-]{1,60})?(?<!-)|-(?:[a-zA-Z]|[b-df-hj-np-tv-xz]{2,4})(?![^\-]{0,200}\p{L}-(?!\p{L})))${AT_WORD_END}`;
const EMOTICON = raw`(?<!\S)(?:[:;]-?[()DP]|<3)(?![^\s.,!?])`;
/** Markdown's code spans, and the HTML elements that hold no prose. */
const CODE_SPAN = [
  ...[3, 2].map((ticks) => raw`\x60{${ticks}}(?!\x60)[^]{1,5000}?(?<!\x60)\x60{${ticks}}(?!\x60)`),
  raw`(?<![\p{L}\x60])\x60[^\x60\n]{1,500}(?<!'[^\x60]{0,200}\s)\x60(?!\x60)`,
  ...['code', 'kbd', 'samp', 'var', 'tt', 'pre', 'script', 'style'].map(
    (name) => raw`<${name}(?:\s[^<>]{0,500})?>(?:(?!<${name}[\s>])[^]){0,5000}?</${name}>`,
  ),
].join('|');

const TAG_NAME = raw`[${NAME}][${NAME}:.\-]{0,60}`;
const ATTRIBUTE = raw`\s{1,80}[\w:.\-@]{1,60}\s?=\s?(?:"[^"<]{0,2000}"|'[^'<]{0,2000}'|[^\s"'<>]{1,200})`;
/** An attribute with no value counts only beside one that has a value, or `<file name>` would be a tag. */
const ATTRIBUTES = raw`(?:(?:\s[a-z\-]{1,30}){0,3}${ATTRIBUTE}(?:${ATTRIBUTE}|\s[a-z\-]{1,30}(?![\w=\-])){0,30})?`;
const TAG = raw`</?${TAG_NAME}${ATTRIBUTES}\s?/?>|<!--(?:(?!<!--)[^]){0,5000}?-->|<[!?][a-zA-Z][^<>]{0,500}>`;
/** BBCode's tags, the statements of template languages, and a terminal's colours, whose ESC a token has as a space. */
const OTHER_TAG = raw`\[/?(?:[bius]|url|color|size|quote|code|img)(?:=[^\]\s]{1,200})?\](?![(\[])|\{%[^\{\}]{1,200}%\}|<%[^<>]{1,200}%>|[\x1b ]\[[\d;]{0,20}m`;
/** What follows the text of a Markdown link: `](guide.md "Title")` or `][1]`. */
const LINK_END = raw`\](?:\((?:[^\s()]|\([^\s()]{0,200}\)){0,2000}(?:\s"[^"]{0,200}")?\)|\[[^\[\]\n]{0,100}\])`;

const ENTITY = raw`&(?:[a-zA-Z][a-zA-Z\d]{1,30}|#\d{1,7}|#x[\da-fA-F]{1,6});`;
/** `{name}`, `{0: >5}`, `{n, number}`, `{ $count }`, `{{ name }}`, `%{name}`; but not `{a few words}`. */
const BRACES = raw`\{\{\{?[^\{\}]{1,100}\}\}\}?|[$%#]?\{(?:\s?[^\{\}\s]{0,100}\s?|\s?[${NAME}.$\-\[\]]{0,60}\s?[:,!(](?:[^\{\}\n]|\{[${NAME}]{0,30}\}){0,100})\}`;
/** `$NAME`, `$NAME$`, `$(NAME)`, `$t(key)`, Laravel's `:name`, Swift's `\(name)`, and `\n` written out */
const VARIABLE = raw`\\\([^()\n]{1,100}\)|\\[nt](?![a-z])|\$t?\([^()\n]{1,200}\)|\$[A-Za-z_]\w{1,60}\$?|${AT_WORD_START}:[a-z][a-z_]{2,30}:?${AT_WORD_END}`;

/** All of a printf directive that comes before its letter: in C, Python, Ruby and strftime. */
const directiveStart = (flags: string): string =>
  raw`%(?:\d{1,2}\$|\([${NAME}.\- ]{1,60}\)|<(?!PRI)[${NAME}]{1,60}>)?[${flags}]{0,4}(?:\d{1,3}|\*(?:\d\$)?)?(?:\.(?:\d{1,3}|\*(?:\d\$)?))?`;
const FLAGS = raw`\-+#0'_^`;
const SIZE = '(?:hh?|ll?|[jztLq])?';
/** Qt's `%1` and `%L1`, Apple's `%#@name@`, gettext's `%<PRIu64>`, `%HOME%` and `%count%`, and `%%` */
const OTHER_PERCENT = raw`%#@\w{1,60}@|${directiveStart(FLAGS)}<PRI\w{2,10}>|%[A-Z][A-Z_\u00c0-\u00de]{2,30}%|%[a-zA-Z_]\w{2,30}%(?![\w%])|%L\d{1,2}|%Ln`;
const LONE_DIRECTIVE = raw`${directiveStart(FLAGS)}(?:${SIZE}|[EO:])[a-zA-Z@](?![a-zA-Z])`;

/**
 * How much of what follows a `%` is a directive. Where a file has `declared` a printf format, all that printf would
 * read. Where it has `denied` one, only what touches no word. Otherwise `%dpx` too, but not `50%off` or `5% done`.
 */
const DIRECTIVES = {
  declared: raw`${directiveStart(raw`${FLAGS} I`)}${SIZE}[sdiufFeEgGxXocp]|${LONE_DIRECTIVE}`,
  guessed: raw`${LONE_DIRECTIVE}|(?<!\d)${directiveStart(FLAGS)}${SIZE}[sdiufFeEgGxXocpr@]`,
  denied: raw`(?<!\d)${LONE_DIRECTIVE}`,
};

/** By the names of gettext's format flags. */
const PRINTF_FORMAT = /^(?:c|objc|python|java-printf|javascript|php|perl|ruby|awk|tcl|lua|go|boost|gcc-internal|d)$/;
export const declaresPrintf = (formats: readonly string[]): boolean =>
  formats.some((format) => PRINTF_FORMAT.test(format));

const OWN_PLACEHOLDERS: ReadonlyMap<string, string> = new Map([
  ...['lisp', 'scheme'].map((format) => [format, raw`~[\d,:@#v]{0,10}[a-zA-Z%&~*]`] as const),
  ['sh', raw`\$\w{1,60}`],
  ['gcc-internal', raw`%[<>']`],
  ['ycp', raw`%\d`],
]);

/** Placeholders, for a text with these format flags. Those with only a separator between them, as `%H:%M`, are one. */
export function placeholderPattern(formats: readonly string[] = []): string {
  const directives = DIRECTIVES[declaresPrintf(formats) ? 'declared' : formats.length > 0 ? 'denied' : 'guessed'];
  const own = formats.flatMap((format) => OWN_PLACEHOLDERS.get(format) ?? []);
  const one = [...own, OTHER_PERCENT, directives, raw`%\d{1,2}(?!\d)|%%`, BRACES, VARIABLE].join('|');
  return raw`(?=[%$\{#:~&\\])(?:(?:${one})(?:[:/.,\-_x×]{0,2}(?:${one})){0,20}|${ENTITY})`;
}

/** Codes that are tokens by themselves, whatever they touch. */
export const WHOLE_CODE: string = [CODE_SPAN, `<(?:${URL}|${EMAIL})>`, URL, EMAIL, PATH, FILE_NAME, OPTION, EMOTICON]
  .concat(TAG, OTHER_TAG, LINK_END)
  .join('|');

/** Stands for a space inside a token, or for one that detokenising would not put back by itself. */
export const VISIBLE_SPACE = '␣';

const NUMBER = /^[+\-−]?\p{Nd}+(?:[.,:/'’٫٬\-–]\p{Nd}+)*$/u;
const WHOLE = new RegExp(`^(?:${WHOLE_CODE})$`, 'u');
const MARKUP = new RegExp(`^(?:${TAG}|${OTHER_TAG}|${LINK_END})$`, 'u');
const PLACEHOLDER = new RegExp(placeholderPattern(), 'u');
const ANY_CODE = new RegExp(`${WHOLE_CODE}|${placeholderPattern()}`, 'gu');
/** Most tokens are words, which need no long pattern. */
const MAY_BE_CODE = /[^\p{L}\p{M}\p{N}]./su;

const asWritten = (token: string): string => token.replaceAll(VISIBLE_SPACE, ' ');

/** Whether a token is an address, a file name, an option, a code span or a tag, or holds a placeholder. */
export function isCode(token: string): boolean {
  return MAY_BE_CODE.test(token) && (PLACEHOLDER.test(asWritten(token)) || WHOLE.test(asWritten(token)));
}

/** Whether a token is a tag or the end of a Markdown link. */
export function isMarkup(token: string): boolean {
  return MARKUP.test(asWritten(token));
}

/** Whether a token is a code or a number, either of which comes through translation unchanged. */
export function isProtectedToken(token: string): boolean {
  return NUMBER.test(token) || isCode(token);
}

export function codesIn(text: string): string[] {
  return text.match(ANY_CODE) ?? [];
}

/** The text with each of its codes changed. */
export function mapCodes(text: string, change: (code: string) => string): string {
  return text.replace(ANY_CODE, change);
}

/** The token with its first placeholder replaced, or replaced whole if it is another kind of code. */
export function replaceCode(token: string, code: string): string {
  const written = asWritten(token);
  return WHOLE.test(written) ? code : written.replace(PLACEHOLDER, () => code);
}

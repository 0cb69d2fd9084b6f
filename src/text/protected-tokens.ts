/**
 * Text that must come through translation unchanged. Every repeat that can fail after a long run is bounded, so
 * that scanning a line takes linear time.
 */
import { WHITESPACE } from './whitespace.js';

const { raw } = String;

const URL_BODY = raw`[^${WHITESPACE}<>"«»“”„()\u3000-\u9fff\uff00-\uffef]`;
const URL_END = raw`(?:[\p{L}\p{M}\p{N}/#=_~%&+\-](?<![\u3000-\u9fff])|\(${URL_BODY}{0,200}\))`;
const URL = raw`(?:[a-zA-Z][a-zA-Z0-9+]{1,15}://|www\.|mailto:)(?:${URL_BODY}|\(${URL_BODY}{0,200}\)){0,2000}${URL_END}`;
const EMAIL = raw`[\w\u00c0-\u024f][\w\u00c0-\u024f.+%\-]{0,63}@(?:[\w\u00c0-\u024f\-]{1,63}\.){1,8}[a-zA-Z]{2,24}`;

/** `/etc/hosts`, `~/notes`, `C:\Users\me` */
const PATH = raw`(?<![^\s(\["'“„«])(?:~|\.\.?|[A-Z]:|/\w{1,60})(?:[/\\][\w.\-]{0,100}\w){1,50}/?`;

/** `%s`, `%1$d`, `%(name).2f`, `%1`, `%@`, `%%` */
const PRINTF = raw`%(?:(?:\d{1,2}\$|\(\w{1,60}\))?[\-+#0]?(?:\d{1,3}|\*)?(?:\.(?:\d{1,3}|\*))?(?:hh?|ll?|z)?[sdiufFeEgGxXocpr@]|\d{1,2}|%)`;
/** `{name}`, `{0:d}`, `{{ name }}`, `${name}`, `%{name}`, `$NAME` */
const BRACES = raw`\{\{[^\{\}]{1,100}\}\}|[$%#]?\{[^\{\}${WHITESPACE}]{0,100}\}|\$[A-Za-z_]\w{1,60}`;
const ATTRIBUTE = raw`\s{1,8}[\w:.\-]{1,60}\s?=\s?(?:"[^"<]{0,2000}"|'[^'<]{0,2000}'|[^\s"'<>]{1,200})`;
const TAG = raw`</?\w[\w:.\-]{0,60}(?:${ATTRIBUTE}){0,30}\s?/?>`;
const ENTITY = raw`&(?:[a-zA-Z]{2,10}|#\d{1,7}|#x[\da-fA-F]{1,6});`;

/** Pattern sources, for the `u` flag. */
export const ADDRESS: string = `${URL}|${EMAIL}|${PATH}`;
export const PLACEHOLDER: string = `${PRINTF}|${BRACES}|${ENTITY}`;
export const MARKUP: string = TAG;

/** Stands for a space inside a token, or for one that detokenising would not put back by itself. */
export const VISIBLE_SPACE = '␣';

const NUMBER = raw`[+\-−]?\p{Nd}+(?:[.,:/'’٫٬\-–]\p{Nd}+)*`;
const PROTECTED = new RegExp(`^(?:${NUMBER}|${ADDRESS}|${MARKUP})$|${PLACEHOLDER}`, 'u');

/** Whether a token is a number, URL, e-mail address, file path or inline tag, or holds a placeholder. */
export function isProtectedToken(token: string): boolean {
  return PROTECTED.test(token.replaceAll(VISIBLE_SPACE, ' '));
}

const CODE = new RegExp(`^(?:${ADDRESS}|${MARKUP})$|${PRINTF}|${BRACES}`, 'u');

/** A protected token that no word can be a translation of, as "two" can be of a number. */
export function isCode(token: string): boolean {
  return CODE.test(token.replaceAll(VISIBLE_SPACE, ' '));
}

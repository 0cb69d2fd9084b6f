/** The text of one Android string, with the escapes, quotation and whitespace rules of the resource compiler. */
import { escapeXml, textContent, type XmlElement } from '../xml.js';
import { type Inline, joinTexts, mark, textsOf, visibleText, writeInlines } from './inline.js';
import type { Passage } from './passages.js';

/** An HTML tag that is written as text keeps its quotation marks, which the compiler would drop. */
const SYNTAX = /\\u([\da-fA-F]{4})|\\([\s\S])|(<\w+ [^<>]*=[^<>]*>)|"|[ \t\r\n]+/g;
const ESCAPED: Readonly<Record<string, string>> = { n: '\n', t: '\t' };
const ESCAPES: Readonly<Record<string, string>> = { '\n': '\\n', '\t': '\\t', '\\': '\\\\', "'": "\\'", '"': '\\"' };
const DIRECTIVE = /%(?:\d+\$|<)?[-#+0,(]*\d*(?:\.\d+)?(?:[tT][a-zA-Z]|[bBhHsScCdoxXeEfgGaAn%])/g;
const CDATA = /^(\s*<!\[CDATA\[\s*)(?:(?!\]\]>)[\s\S])*?(\s*\]\]>\s*)$/;

/** Whether a value names another resource, as `@string/ok` does. */
export const isReference = (element: XmlElement): boolean => /^\s*[@?]/.test(textContent(element));

function contentOf(string: XmlElement): Inline[] {
  let isQuoted = false;
  const unescaped = (written: string): string =>
    written.replace(SYNTAX, (found, code, escaped, tag) => {
      if (code) return String.fromCharCode(Number.parseInt(code, 16));
      if (escaped) return ESCAPED[escaped] ?? escaped;
      if (tag) return tag.replace(/\\(["'])/g, '$1').replace(/\s+/g, ' ');
      if (found !== '"') return isQuoted ? found : ' ';
      isQuoted = !isQuoted;
      return '';
    });
  const read = (element: XmlElement): Inline[] =>
    element.children.map((child, at) => {
      if (typeof child === 'string') {
        const start = element === string && at === 0 ? child.replace(/^[ \t\r\n]+/, '') : child;
        const isLast = element === string && at === element.children.length - 1;
        return unescaped(isLast ? start.replace(/(?<![\\ \t\r\n])[ \t\r\n]+$/, '') : start);
      }
      const { name, start, contentStart, contentEnd, end } = child;
      if (name === 'g') return { kind: 'word', markup: [{ start, end }], text: textContent(child) };
      if (child.children.length === 0) return mark({ start, end });
      const [opening, closing] = [[{ start, end: contentStart }], [{ start: contentEnd, end }]];
      return { kind: 'pair', name, opening, closing, content: read(child) };
    });
  return joinTexts(read(string));
}

const unicodeEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

function escapeText(text: string): string {
  return text
    .replace(/[\n\t\\'"]/g, (character) => ESCAPES[character])
    .replace(/(?<= ) |[\p{Cc}\p{Cs}\ufffe\uffff]|[^\S ]/gu, unicodeEscape);
}

/** How many `%` start no directive. */
const countLonePercents = (text: string): number => text.replace(DIRECTIVE, '').split('%').length - 1;

/** The compiler counts each % as an argument, and wants them numbered if there are several. */
function hasUnclearArguments(text: string): boolean {
  const found = text.replace(/%[%n]/g, '').match(/%(?:\d+\$|<)?/g) ?? [];
  return found.length > 1 && found.some((start) => start === '%');
}

export function stringPassage(element: XmlElement, xml: string): Passage {
  const content = contentOf(element);
  const plain = textsOf(content).join(' ');
  const isFormat = visibleText(content).search(DIRECTIVE) >= 0 && countLonePercents(plain) === 0;
  // In a format string, a lone % would be read as a directive.
  const withPercents = (text: string): string =>
    isFormat ? text.replace(new RegExp(`${DIRECTIVE.source}|%`, 'g'), (found) => (found === '%' ? '%%' : found)) : text;
  const written = xml.slice(element.contentStart, element.contentEnd);
  const [, before = '', after = ''] =
    (content.every((inline) => typeof inline === 'string') && CDATA.exec(written)) || [];
  const toXml = (text: string): string =>
    before ? text.replaceAll(']]>', ']]\\u003e') : escapeXml(text).replaceAll('&quot;', '"');
  return {
    start: element.contentStart,
    end: element.contentEnd,
    content,
    reject(translation) {
      const isChecked = element.name === 'string' && element.attributes.formatted !== 'false';
      return isChecked && hasUnclearArguments(withPercents(translation)) && !hasUnclearArguments(visibleText(content))
        ? 'Android would refuse the percent signs of the translation'
        : undefined;
    },
    write(translated) {
      const markup = [...writeInlines(translated, (text) => toXml(escapeText(withPercents(text))))];
      const edit = (at: number, pattern: RegExp, change: (found: string) => string): void => {
        const piece = markup[at];
        if (typeof piece === 'string') markup[at] = piece.replace(pattern, change);
      };
      edit(0, /^[ @?]/, (found) => (found === ' ' ? unicodeEscape(found) : `\\${found}`));
      edit(markup.length - 1, / $/, unicodeEscape);
      return [before, ...markup, after];
    },
  };
}

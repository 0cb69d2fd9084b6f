/** A PO file's header: the entry with an empty msgid, whose msgstr holds lines such as `Language: de`. */
import type { Sides } from '../../../corpus/corpus.js';
import { languageRecogniser } from '../../../text/language-names.js';
import { languageTag, writtenLanguage } from '../../../text/languages.js';
import type { PoEntry } from './entries.js';

/** The language of msgids, by gettext's convention. */
export const USUAL_SOURCE = 'en';

export const isHeader = (entry: PoEntry): boolean => entry.singular.text === '' && !entry.context;

const fieldPattern = (name: string): RegExp => new RegExp(`^[ \\t]*${name}[ \\t]*:(.*)`, 'im');

/** What templates hold in place of a value. */
const PLACEHOLDER = /^(?:|LANGUAGE|LL|none|nplurals\s*=\s*(?:INTEGER|;).*)$/i;

/** A field's value, unless it is missing or a placeholder. */
export function headerValue(header: string, name: string): string | undefined {
  const value = fieldPattern(name).exec(header)?.[1].trim();
  return value === undefined || PLACEHOLDER.test(value) ? undefined : value;
}

export function hasHeaderField(header: string, name: string): boolean {
  return fieldPattern(name).test(header);
}

export function withHeaderValue(header: string, name: string, value: string): string {
  const field = `${name}: ${value}`;
  if (hasHeaderField(header, name)) return header.replace(fieldPattern(name), () => field);
  return `${header}${/[^\n]$/.test(header) ? '\n' : ''}${field}\n`;
}

/** The code for a locale (`sr@latin`, or `C` for untranslated English) or for a language's name (`German`). */
function languageIn(value: string | undefined): string | undefined {
  if (value === undefined) return undefined;
  if (/^(?:C|POSIX)(?:\.|$)/.test(value)) return USUAL_SOURCE;
  return writtenLanguage(languageTag(value) === 'und' ? (languageRecogniser()(value) ?? value) : value);
}

export function headerLanguages(header: string): Partial<Sides<string>> {
  return {
    source: languageIn(headerValue(header, 'X-Source-Language')),
    target: languageIn(headerValue(header, 'Language') ?? headerValue(header, 'X-Language')),
  };
}

/** A language as gettext writes it: `pt_BR`, `sr_RS@latin`. */
export function localeName(language: string): string {
  return writtenLanguage(language)
    .replace(/-Latn(.*)/, '$1@latin')
    .replace(/-Cyrl(.*)/, '$1@cyrillic')
    .replaceAll('-', '_');
}

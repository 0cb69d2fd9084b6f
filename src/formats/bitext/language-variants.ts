/** A unit of TMX or TBX holds any number of languages, each in elements with an `xml:lang`. */
import { InputError } from '../../core/errors.js';
import { languageMatch, normalizeLanguage } from '../../text/languages.js';
import type { XmlElement } from '../xml.js';

export function languageOf({ attributes }: XmlElement): string {
  return normalizeLanguage(attributes['xml:lang'] ?? attributes.lang ?? '');
}

/** The variants in exactly the asked language, or else those in a wider or narrower one that `other` has no claim to. */
export function variantsIn(variants: readonly XmlElement[], asked: string, other: string): XmlElement[] {
  const exact = variants.filter((variant) => languageMatch(asked, languageOf(variant)) === 2);
  if (exact.length > 0) return exact;
  return variants.filter(
    (variant) => languageMatch(asked, languageOf(variant)) === 1 && languageMatch(other, languageOf(variant)) < 2,
  );
}

/** Refuses variants that are in several regional forms of the asked language. */
export function checkOneLanguage(variants: readonly XmlElement[], asked: string, file: string): void {
  if (variants.slice(1).every((variant) => languageMatch(languageOf(variants[0]), languageOf(variant)) === 2)) return;
  const codes = [...new Set(variants.map(languageOf))];
  throw new InputError(`"${asked}" could mean ${codes.join(' or ')} here. Name one of them.`, {
    file,
    line: variants[0].line,
  });
}

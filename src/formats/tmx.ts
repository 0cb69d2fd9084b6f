/** TMX 1.1 to 1.4, the exchange format of translation memories. */
import { InputError } from '../core/errors.js';
import type { Sides } from '../corpus/corpus.js';
import type { PairStream, TextPair } from '../corpus/text-pair.js';
import { baseLanguage, languageMatch, normalizeLanguage, writtenLanguage } from '../text/languages.js';
import type { FileOptions, NamedLanguages, PairOptions } from './corpus-format.js';
import { segmentText } from './inline-codes.js';
import { childElements, escapeXml, readXmlElements, type XmlElement } from './xml.js';

function languageOf({ attributes }: XmlElement): string {
  return normalizeLanguage(attributes['xml:lang'] ?? attributes.lang ?? '');
}

export async function findLanguages(path: string, options: FileOptions): Promise<NamedLanguages> {
  const all = new Set<string>();
  let source = '';
  for await (const elements of readXmlElements(path, ['header', 'tuv'], options)) {
    for (const element of elements) {
      if (element.name === 'header') source = element.attributes.srclang ?? '';
      else if (languageOf(element)) all.add(languageOf(element));
    }
  }
  // Trados may write one region in the header and another in the units.
  const related = [...all].filter((code) => baseLanguage(code) === baseLanguage(source));
  return { all: [...all], source: related.find((code) => related.length === 1 || languageMatch(source, code) === 2) };
}

/** The first variant in exactly the asked language, or else in the one regional form of it that the unit has. */
function chooseVariant(
  variants: readonly XmlElement[],
  asked: string,
  other: string,
  file: string,
): XmlElement | undefined {
  const exact = variants.find((variant) => languageMatch(asked, languageOf(variant)) === 2);
  if (exact) return exact;
  const near = variants.filter(
    (variant) => languageMatch(asked, languageOf(variant)) === 1 && languageMatch(other, languageOf(variant)) < 2,
  );
  const codes = [...new Set(near.map(languageOf))];
  if (codes.length <= 1) return near[0];
  throw new InputError(`"${asked}" could mean ${codes.join(' or ')} here. Name one of them.`, {
    file,
    line: near[0].line,
  });
}

export async function* readPairs(
  path: string,
  options: PairOptions,
  skip: (reason: string) => void,
): AsyncGenerator<TextPair[]> {
  const { languages } = options;
  const textIn = (variants: readonly XmlElement[], asked: string, other: string): string | undefined => {
    const variant = chooseVariant(variants, asked, other, path);
    return variant && childElements(variant, 'seg').map(segmentText)[0];
  };
  for await (const units of readXmlElements(path, ['tu'], options)) {
    const pairs: TextPair[] = [];
    for (const unit of units) {
      const variants = childElements(unit, 'tuv');
      const source = textIn(variants, languages.source, languages.target);
      const target = textIn(variants, languages.target, languages.source);
      if (source === undefined || target === undefined)
        skip(`without both ${languages.source} and ${languages.target}`);
      else pairs.push({ source, target, file: path, line: unit.line, id: unit.attributes.tuid });
    }
    yield pairs;
  }
}

/** TMX 1.4 in UTF-8. `version` is that of twinbank. */
export async function* tmxPieces(pairs: PairStream, languages: Sides<string>, version: string): AsyncGenerator<string> {
  const variant = (language: string, text: string): string =>
    `      <tuv xml:lang="${escapeXml(writtenLanguage(language))}"><seg>${escapeXml(text)}</seg></tuv>\n`;
  const unit = ({ source, target, id }: TextPair): string =>
    `    <tu${id ? ` tuid="${escapeXml(id)}"` : ''}>\n${variant(languages.source, source)}${variant(languages.target, target)}    </tu>\n`;
  yield '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n';
  yield `  <header creationtool="twinbank" creationtoolversion="${version}" segtype="sentence" o-tmf="twinbank" `;
  yield `adminlang="en" srclang="${escapeXml(writtenLanguage(languages.source))}" datatype="plaintext"/>\n  <body>\n`;
  for await (const batch of pairs) yield batch.map(unit).join('');
  yield '  </body>\n</tmx>\n';
}

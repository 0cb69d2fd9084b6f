/** TMX 1.1 to 1.4, the exchange format of translation memories. */
import type { Sides } from '../../corpus/corpus.js';
import type { TextPair } from '../../corpus/text-pair.js';
import { isSameLanguage, languageMatch, writtenLanguage } from '../../text/languages.js';
import { childElements, escapeXml, readXmlElements, type XmlElement } from '../xml.js';
import type { FileOptions, NamedLanguages, ReadPairs } from './corpus-format.js';
import { segmentPair } from './inline-codes.js';
import { checkOneLanguage, languageOf, variantsIn } from './language-variants.js';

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
  const related = [...all].filter((code) => isSameLanguage(code, source));
  return { all: [...all], source: related.find((code) => related.length === 1 || languageMatch(source, code) === 2) };
}

export const readPairs: ReadPairs = async function* (path, options, skip) {
  const { languages } = options;
  const segmentIn = (variants: readonly XmlElement[], asked: string, other: string): XmlElement | undefined => {
    const found = variantsIn(variants, asked, other);
    checkOneLanguage(found, asked, path);
    return found.flatMap((variant) => childElements(variant, 'seg'))[0];
  };
  for await (const units of readXmlElements(path, ['tu'], options)) {
    const pairs: TextPair[] = [];
    for (const unit of units) {
      const variants = childElements(unit, 'tuv');
      const source = segmentIn(variants, languages.source, languages.target);
      const target = segmentIn(variants, languages.target, languages.source);
      if (!source || !target || source === target) skip(`without both ${languages.source} and ${languages.target}`);
      else pairs.push({ ...segmentPair(source, target), file: path, line: unit.line, id: unit.attributes.tuid });
    }
    yield pairs;
  }
};

interface Unit extends Sides<string> {
  readonly id?: string;
  readonly confidence?: number;
}

/** TMX 1.4 in UTF-8. `version` is that of twinbank. */
export async function* tmxPieces(
  pairs: AsyncIterable<readonly Unit[]> | Iterable<readonly Unit[]>,
  languages: Sides<string>,
  version: string,
): AsyncGenerator<string> {
  const variant = (language: string, text: string): string =>
    `      <tuv xml:lang="${escapeXml(writtenLanguage(language))}"><seg>${escapeXml(text)}</seg></tuv>\n`;
  const property = (confidence?: number): string =>
    confidence === undefined ? '' : `      <prop type="x-confidence">${confidence}</prop>\n`;
  const unit = ({ source, target, id, confidence }: Unit): string =>
    `    <tu${id ? ` tuid="${escapeXml(id)}"` : ''}>\n${property(confidence)}${variant(languages.source, source)}${variant(languages.target, target)}    </tu>\n`;
  yield '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n';
  yield `  <header creationtool="twinbank" creationtoolversion="${version}" segtype="sentence" o-tmf="twinbank" `;
  yield `adminlang="en" srclang="${escapeXml(writtenLanguage(languages.source))}" datatype="plaintext"/>\n  <body>\n`;
  for await (const batch of pairs) yield batch.map(unit).join('');
  yield '  </body>\n</tmx>\n';
}

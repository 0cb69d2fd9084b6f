/** TermBase eXchange (ISO 30042). TBX-Basic in the 2008 form is written, since most tools take it; the 2019 form is read too. */
import type { Sides } from '../corpus/corpus.js';
import type { TextPair } from '../corpus/text-pair.js';
import type { Term } from '../terms/rank-terms.js';
import { languageMatch, normalizeLanguage, writtenLanguage } from '../text/languages.js';
import { type FileOptions, type NamedLanguages, oneLine, type PairOptions } from './corpus-format.js';
import { childElements, descendants, escapeXml, readXmlElements, textContent, type XmlElement } from './xml.js';

const ENTRIES = ['termEntry', 'conceptEntry'];

const sectionsOf = (entry: XmlElement): XmlElement[] =>
  childElements(entry).filter(({ name }) => name === 'langSet' || name === 'langSec');
const languageOf = ({ attributes }: XmlElement): string =>
  normalizeLanguage(attributes['xml:lang'] ?? attributes.lang ?? '');

export async function findLanguages(path: string, options: FileOptions): Promise<NamedLanguages> {
  const all = new Set<string>();
  for await (const entries of readXmlElements(path, ENTRIES, options)) {
    for (const section of entries.flatMap(sectionsOf)) all.add(languageOf(section));
  }
  return { all: [...all], source: [...all][0] };
}

/** A language's terms in an entry, less those that it says not to use. The preferred one comes first. */
function termsIn(entry: XmlElement, language: string): string[] {
  const sections = [2, 1].map((match) =>
    sectionsOf(entry).filter((each) => languageMatch(language, languageOf(each)) === match),
  );
  const groups = (sections[0].length > 0 ? sections[0] : sections[1]).flatMap((section) => childElements(section));
  const hasStatus = (group: XmlElement, status: RegExp): boolean =>
    descendants(group, 'termNote').some((note) => status.test(textContent(note).trim()));
  const rank = (group: XmlElement): number => Number(!hasStatus(group, /^preferred/i));
  return groups
    .filter((group) => !hasStatus(group, /^(?:deprecated|superseded|notRecommended|obsolete|forbidden)/i))
    .sort((a, b) => rank(a) - rank(b))
    .flatMap((group) => descendants(group, 'term').map((term) => oneLine(textContent(term))));
}

/** Each source term of an entry, with its first target term. */
export async function* readPairs(
  path: string,
  options: PairOptions,
  skip: (reason: string) => void,
): AsyncGenerator<TextPair[]> {
  const { languages } = options;
  for await (const entries of readXmlElements(path, ENTRIES, options)) {
    yield entries.flatMap((entry) => {
      const [target] = termsIn(entry, languages.target);
      const sources = target === undefined ? [] : termsIn(entry, languages.source);
      if (sources.length === 0) skip(`without both ${languages.source} and ${languages.target}`);
      return sources.map((source) => ({ source, target, file: path, line: entry.line, id: entry.attributes.id }));
    });
  }
}

export function* tbxPieces(terms: readonly Term[], languages: Sides<string>): Generator<string> {
  const section = (
    language: string,
    term: string,
    example: string,
    origin: string,
  ): string => `        <langSet xml:lang="${escapeXml(writtenLanguage(language))}">
          <tig>
            <term>${escapeXml(term)}</term>
            <descripGrp>
              <descrip type="context">${escapeXml(example)}</descrip>
              <admin type="source">${escapeXml(origin)}</admin>
            </descripGrp>
          </tig>
        </langSet>
`;
  yield `<?xml version="1.0" encoding="UTF-8"?>
<martif type="TBX" xml:lang="${escapeXml(writtenLanguage(languages.source))}">
  <martifHeader>
    <fileDesc><sourceDesc><p>Terms ranked by twinbank</p></sourceDesc></fileDesc>
    <encodingDesc><p type="XCSURI">TBXBasicXCSV02.xcs</p></encodingDesc>
  </martifHeader>
  <text>
    <body>
`;
  for (const [index, { source, target, count, score, example }] of terms.entries()) {
    yield `      <termEntry id="t${index + 1}">\n        <note>count ${count}, score ${score}</note>\n`;
    yield section(languages.source, source, example.source, example.origin);
    yield section(languages.target, target, example.target, example.origin);
    yield '      </termEntry>\n';
  }
  yield '    </body>\n  </text>\n</martif>\n';
}

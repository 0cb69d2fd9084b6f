/** TermBase eXchange (ISO 30042). TBX-Basic in the 2008 form is written, since most tools take it; the 2019 form is read too. */
import type { Sides } from '../../corpus/corpus.js';
import type { Term } from '../../terms/rank-terms.js';
import { writtenLanguage } from '../../text/languages.js';
import { childElements, descendants, escapeXml, readXmlElements, textContent, type XmlElement } from '../xml.js';
import type { FileOptions, NamedLanguages, ReadPairs } from './corpus-format.js';
import { segmentPair, segmentText } from './inline-codes.js';
import { checkOneLanguage, languageOf, variantsIn } from './language-variants.js';

const ENTRIES = ['termEntry', 'conceptEntry'];

const sectionsOf = (entry: XmlElement): XmlElement[] =>
  childElements(entry).filter(({ name }) => name === 'langSet' || name === 'langSec');

export async function findLanguages(path: string, options: FileOptions): Promise<NamedLanguages> {
  const all = new Set<string>();
  for await (const entries of readXmlElements(path, ENTRIES, options)) {
    for (const section of entries.flatMap(sectionsOf)) if (languageOf(section)) all.add(languageOf(section));
  }
  return { all: [...all], source: [...all][0] };
}

/** Data categories such as `administrativeStatus`, `normativeAuthorization`, TBX-Min's `termStatus` and `Status`. */
const STATUS_CATEGORY = /status|authori[sz]ation|^usage$/i;
const REJECTED = /^(?:deprecated|superseded|not.?recommended|obsolete|forbidden|rejected|do.?not.?use)/i;

/** The DCA style names a data category in `type`; the DCT style names the element after it. */
function statusesOf(element: XmlElement): string[] {
  const category = element.attributes.type ?? element.name;
  const value = element.attributes.value ?? textContent(element).trim();
  if (STATUS_CATEGORY.test(category)) return [value];
  // Some tools write <termNote type="forbidden">true</termNote>.
  return value === 'true' ? [category] : childElements(element).flatMap(statusesOf);
}

/** The terms of some language sections, less those that they say not to use. The most preferred comes first. */
function termsIn(sections: readonly XmlElement[]): XmlElement[] {
  const hasStatus = (group: XmlElement, status: RegExp): boolean =>
    statusesOf(group).some((value) => status.test(value));
  const rank = (group: XmlElement): number =>
    hasStatus(group, /^preferred/i) ? 0 : hasStatus(group, /^admitted/i) ? 2 : 1;
  return sections
    .flatMap((section) => childElements(section))
    .filter((group) => !hasStatus(group, REJECTED))
    .sort((first, second) => rank(first) - rank(second))
    .flatMap((group) => descendants(group, 'term'))
    .filter((term) => segmentText(term) !== '');
}

/** Each source term of an entry, with its first target term. */
export const readPairs: ReadPairs = async function* (path, options, skip) {
  const { languages } = options;
  for await (const entries of readXmlElements(path, ENTRIES, options)) {
    yield entries.flatMap((entry) => {
      const targetSections = variantsIn(sectionsOf(entry), languages.target, languages.source);
      checkOneLanguage(targetSections, languages.target, path);
      const sourceSections = variantsIn(sectionsOf(entry), languages.source, languages.target);
      const [target] = termsIn(targetSections);
      const sources = target ? termsIn(sourceSections.filter((section) => !targetSections.includes(section))) : [];
      if (sources.length === 0) skip(`without both ${languages.source} and ${languages.target}`);
      const place = { file: path, line: entry.line, id: entry.attributes.id };
      return sources.map((source) => ({ ...segmentPair(source, target), ...place }));
    });
  }
};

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

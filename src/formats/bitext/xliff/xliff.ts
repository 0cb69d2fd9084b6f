/** XLIFF 1.2 and 2 as a corpus, with Trados's .sdlxliff, memoQ's .mqxliff and Wordfast's .txlf. */
import { swapSides } from '../../../corpus/corpus.js';
import type { TextPair } from '../../../corpus/text-pair.js';
import { readXmlElements, type XmlElement } from '../../xml.js';
import { type FileOptions, isReversed, type NamedLanguages, type ReadPairs } from '../corpus-format.js';
import { describeRepair, segmentText } from '../inline-codes.js';
import { reasonToSkip } from './states.js';
import { withoutProtectedText } from './translatable.js';
import { holdersOf, languagesOf, UNIT_NAMES } from './units.js';

export { XML_DECLARATION as declaration } from '../../../io/declared-encoding.js';
export { characterReference as escapeCharacter } from '../../xml.js';
export { fillTargets } from './fill.js';

export async function findLanguages(path: string, options: FileOptions): Promise<NamedLanguages> {
  const all = new Set<string>();
  let source: string | undefined;
  for await (const units of readXmlElements(path, UNIT_NAMES, options)) {
    for (const found of units.flatMap(holdersOf).map(languagesOf)) {
      source ??= found.source;
      for (const code of [found.source, found.target]) if (code) all.add(code);
    }
  }
  return { all: [...all], source };
}

export const readPairs: ReadPairs = async function* (path, options, skip) {
  for await (const units of readXmlElements(path, UNIT_NAMES, options)) {
    const pairs: TextPair[] = [];
    for (const unit of units) {
      for (const holder of holdersOf(unit)) {
        const reversed = isReversed(languagesOf(holder), options.languages, { file: path, line: unit.line });
        for (const segment of holder.segments) {
          const reason = reasonToSkip(holder, segment);
          const { source, target, scope } = segment;
          if (reason || !target) {
            skip(reason ?? 'untranslated');
            continue;
          }
          // A name that is protected belongs to its sentence, but the rest of a locked unit is only a copy.
          const textOf = (side: XmlElement): string =>
            segmentText(scope.inUnit ? side : withoutProtectedText(side, scope));
          const text = { source: textOf(source), target: textOf(target) };
          const place = { file: path, line: source.line, id: unit.attributes.resname ?? unit.attributes.id };
          pairs.push({ ...(reversed ? swapSides(text) : text), ...place, repair: describeRepair(source, target) });
        }
      }
    }
    yield pairs;
  }
};

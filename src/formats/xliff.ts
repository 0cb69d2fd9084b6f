/** XLIFF 1.2 and 2 as a corpus, with Trados's .sdlxliff and memoQ's .mqxliff. */
import { swapSides } from '../corpus/corpus.js';
import type { TextPair } from '../corpus/text-pair.js';
import { type FileOptions, isReversed, type NamedLanguages, type PairOptions } from './corpus-format.js';
import { segmentText } from './inline-codes.js';
import {
  DRAFT_SUBSTATE,
  type Holder,
  holdersOf,
  inherited,
  isUntranslated,
  languagesOf,
  tradosRecord,
  UNIT_NAMES,
} from './xliff-units.js';
import { readXmlElements, type XmlElement } from './xml.js';

export { fillTargets } from './xliff-fill.js';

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

/** A machine's draft that nobody has reviewed is not a translation to learn from. */
function isMachineDraft(holder: Holder, segment: XmlElement): boolean {
  const record = tradosRecord(holder, segment)?.attributes;
  if (record) return record.origin === 'mt' && record.conf === 'Draft';
  const target = holder.target?.attributes ?? {};
  const { state, subState } = holder.element.attributes;
  return (
    (target['state-qualifier'] === 'mt-suggestion' && /^needs-/.test(target.state ?? '')) ||
    (subState === DRAFT_SUBSTATE && state === 'initial')
  );
}

export async function* readPairs(
  path: string,
  options: PairOptions,
  skip: (reason: string) => void,
): AsyncGenerator<TextPair[]> {
  for await (const units of readXmlElements(path, UNIT_NAMES, options)) {
    const pairs: TextPair[] = [];
    for (const unit of units) {
      for (const holder of holdersOf(unit)) {
        const reversed = isReversed(languagesOf(holder), options.languages, { file: path, line: unit.line });
        for (const segment of holder.segments) {
          const text = {
            source: segmentText(segment.source),
            target: segment.target ? segmentText(segment.target) : '',
          };
          const place = { file: path, line: segment.source.line, id: unit.attributes.resname ?? unit.attributes.id };
          if (inherited(unit, 'translate') === 'no') skip('not to be translated');
          else if (isUntranslated(holder, segment)) skip('untranslated');
          else if (isMachineDraft(holder, segment.source)) skip('awaiting review');
          else pairs.push({ ...(reversed ? swapSides(text) : text), ...place });
        }
      }
    }
    yield pairs;
  }
}

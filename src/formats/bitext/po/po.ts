/** gettext's PO files as a corpus. */
import { mapSides, swapSides } from '../../../corpus/corpus.js';
import type { TextPair } from '../../../corpus/text-pair.js';
import { declaredEncoding, PO_DECLARATION } from '../../../io/declared-encoding.js';
import { readLineBatches } from '../../../io/text-input.js';
import { baseLanguage } from '../../../text/languages.js';
import { isBlank } from '../../../text/whitespace.js';
import { type FileOptions, isReversed, type NamedLanguages, oneLine, type ReadPairs } from '../corpus-format.js';
import { type PoEntry, parsePo } from './entries.js';
import { headerLanguages, headerValue, isHeader, USUAL_SOURCE } from './header.js';
import { originalOf } from './originals.js';
import { type PluralSlots, parsePluralForms } from './plural-forms.js';
import { DEFAULT_PLURAL_FORMS, usualPluralForms } from './usual-plural-forms.js';

export { PO_DECLARATION as declaration } from '../../../io/declared-encoding.js';
export { fillTargets } from './fill.js';
export const hasFuzzyEntries = true;

async function* readEntries(path: string, options: FileOptions): AsyncGenerator<PoEntry[]> {
  const encoding = await declaredEncoding(path, PO_DECLARATION, options.encoding);
  yield* parsePo(readLineBatches(path, { encoding }), path, encoding);
}

export async function findLanguages(path: string, options: FileOptions): Promise<NamedLanguages> {
  for await (const entries of readEntries(path, options)) {
    if (entries.length === 0) continue;
    const { source = USUAL_SOURCE, target } = headerLanguages(entries.find(isHeader)?.translations[0].text ?? '');
    return { all: target ? [source, target] : [source], source };
  }
  return { all: [] };
}

/** Gives the slots of a plural entry with so many forms, or else the reason to skip it. */
type SlotFinder = (forms: number) => PluralSlots | string;

function slotFinder(header: PoEntry | undefined, language: string): SlotFinder {
  const declared = header && headerValue(header.translations[0].text, 'Plural-Forms');
  if (declared === undefined) {
    let likely: PluralSlots[] | undefined;
    return (forms) => {
      likely ??= [usualPluralForms(language), DEFAULT_PLURAL_FORMS, 'nplurals=1; plural=0;'].map(parsePluralForms);
      return likely.find((slots) => slots.length === forms) ?? `with ${forms} forms but no Plural-Forms in the header`;
    };
  }
  try {
    const slots = parsePluralForms(declared);
    return () => slots;
  } catch (error) {
    return () => `with plurals, since the header's Plural-Forms is faulty (${(error as Error).message})`;
  }
}

export const readPairs: ReadPairs = async function* (path, options, skip) {
  const { languages } = options;
  let reversed = baseLanguage(languages.target) === USUAL_SOURCE && baseLanguage(languages.source) !== USUAL_SOURCE;
  let findSlots = slotFinder(undefined, reversed ? languages.source : languages.target);

  const readHeader = (header: PoEntry): void => {
    const found = headerLanguages(header.translations[0].text);
    if (found.source || found.target) reversed = isReversed(found, languages, { file: path });
    findSlots = slotFinder(header, reversed ? languages.source : languages.target);
  };
  /** An entry's pairs, or the reason why it has none. */
  const pairsOf = (entry: PoEntry): TextPair[] | string => {
    if (entry.translations.every(({ text }) => isBlank(text))) return 'untranslated';
    if (entry.flags.includes('fuzzy')) return 'fuzzy';
    const slots = entry.plural ? findSlots(entry.translations.length) : [];
    if (typeof slots === 'string') return slots;
    return entry.translations.flatMap((translation, slot) => {
      // A form for fractions, which gettext never picks, is mostly a copy of another.
      const isSpare =
        !slots[slot]?.length && entry.translations.slice(0, slot).some(({ text }) => text === translation.text);
      if (isSpare || isBlank(translation.text)) return [];
      const { text, ...details } = originalOf(entry, slot, slots);
      const sides = { source: text, target: translation.text };
      const written = reversed ? swapSides(sides) : sides;
      const hasLines = (text + translation.text).includes('\n');
      return { ...mapSides(written, oneLine), file: path, ...details, ...(hasLines && { written }) };
    });
  };

  for await (const entries of readEntries(path, options)) {
    const pairs: TextPair[] = [];
    for (const entry of entries) {
      if (isHeader(entry)) {
        readHeader(entry);
        continue;
      }
      const found = pairsOf(entry);
      if (typeof found === 'string') skip(found);
      else for (const pair of found) pairs.push(pair);
    }
    yield pairs;
  }
};

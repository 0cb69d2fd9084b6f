/** gettext's PO files, as a corpus and as a document to fill. */
import { collect } from '../core/executor.js';
import { type Sides, swapSides } from '../corpus/corpus.js';
import type { TextPair } from '../corpus/text-pair.js';
import { declaredEncoding, PO_DECLARATION } from '../io/declared-encoding.js';
import { readLineBatches } from '../io/text-input.js';
import { baseLanguage } from '../text/languages.js';
import { isBlank } from '../text/whitespace.js';
import {
  checkDirection,
  type FileOptions,
  isReversed,
  type NamedLanguages,
  oneLine,
  type PairOptions,
  type PlacedSegment,
  type TranslateSegments,
  WARNING_AUTHOR,
} from './corpus-format.js';
import { DEFAULT_PLURAL_FORMS, type PluralSlots, parsePluralForms, slotOriginal } from './plural-forms.js';
import { fieldOf, type PoEntry, type PoField, parsePo, quotePo, translationsOf } from './po-entries.js';
import { lineEndOf } from './text-edits.js';

/** The language of msgids, by gettext's convention. */
const USUAL_SOURCE = 'en';

async function* readEntries(path: string, options: FileOptions): AsyncGenerator<PoEntry[]> {
  const encoding = options.encoding ?? (await declaredEncoding(path, PO_DECLARATION));
  yield* parsePo(readLineBatches(path, { encoding }), path);
}

const isHeader = (entry: PoEntry): boolean => fieldOf(entry, 'msgid')?.text === '' && !fieldOf(entry, 'msgctxt');

function headerLanguages(header: PoEntry | undefined): Partial<Sides<string>> {
  const text = header ? translationsOf(header)[0].text : '';
  return {
    source: /^X-Source-Language: *([\w-]+)/im.exec(text)?.[1],
    target: /^(?:X-)?Language: *([\w-]+)/im.exec(text)?.[1],
  };
}

function pluralSlotsOf(header: PoEntry | undefined): PluralSlots {
  const value = header && /^Plural-Forms:(.*)/im.exec(translationsOf(header)[0].text)?.[1];
  try {
    return parsePluralForms(value ?? DEFAULT_PLURAL_FORMS);
  } catch {
    return parsePluralForms(DEFAULT_PLURAL_FORMS);
  }
}

/** What a `msgstr` translates. */
function originalOf(entry: PoEntry, form: number, slots: PluralSlots): PlacedSegment {
  const names = entry.flags.filter((flag) => flag.endsWith('-format')).map((flag) => flag.replace(/-format$/, ''));
  const formats = names.length > 0 ? names : undefined;
  const [singular, plural] = [fieldOf(entry, 'msgid') as PoField, fieldOf(entry, 'msgid_plural')];
  if (!plural) return { text: singular.text, line: singular.start + 1, formats };
  const translation = translationsOf(entry)[form].text;
  const { isSingular, count } = slotOriginal(slots, form, {
    singular: singular.text,
    plural: plural.text,
    translation,
  });
  const { text, start } = isSingular ? singular : plural;
  return { text, line: start + 1, formats, count };
}

export async function findLanguages(path: string, options: FileOptions): Promise<NamedLanguages> {
  for await (const entries of readEntries(path, options)) {
    if (entries.length === 0) continue;
    const { source = USUAL_SOURCE, target } = headerLanguages(entries.find(isHeader));
    return { all: target ? [source, target] : [source], source };
  }
  return { all: [] };
}

export async function* readPairs(
  path: string,
  options: PairOptions,
  skip: (reason: string) => void,
): AsyncGenerator<TextPair[]> {
  const { languages } = options;
  let reversed = baseLanguage(languages.target) === USUAL_SOURCE && baseLanguage(languages.source) !== USUAL_SOURCE;
  let slots = pluralSlotsOf(undefined);
  for await (const entries of readEntries(path, options)) {
    const pairs: TextPair[] = [];
    for (const entry of entries) {
      if (isHeader(entry)) {
        const found = headerLanguages(entry);
        if (found.source || found.target) reversed = isReversed(found, languages, { file: path });
        slots = pluralSlotsOf(entry);
        continue;
      }
      const forms = translationsOf(entry);
      const fuzzy = entry.flags.includes('fuzzy');
      if (forms.every((form) => isBlank(form.text))) skip('untranslated');
      else if (fuzzy) skip('fuzzy');
      forms.forEach((form, at) => {
        if (fuzzy || isBlank(form.text)) return;
        const { text: original, ...details } = originalOf(entry, at, slots);
        const text = { source: oneLine(original), target: oneLine(form.text) };
        pairs.push({ ...(reversed ? swapSides(text) : text), file: path, ...details });
      });
    }
    yield pairs;
  }
}

export async function fillTargets(
  text: string,
  file: string,
  { languages }: PairOptions,
  translate: TranslateSegments,
): Promise<string> {
  const lineEnd = lineEndOf(text);
  const lines = text.split(/(?<=\n)/);
  const entries = (await collect(parsePo([lines], file))).flat();
  checkDirection(headerLanguages(entries.find(isHeader)), languages, { file });
  const slots = pluralSlotsOf(entries.find(isHeader));
  const gaps = entries.flatMap((entry) =>
    translationsOf(entry)
      .map((field, form) => ({ entry, field, original: originalOf(entry, form, slots) }))
      .filter(({ field, original }) => field.text === '' && !isBlank(original.text)),
  );
  const drafts = await translate(gaps.map((gap) => gap.original));
  gaps.forEach(({ entry, field }, at) => {
    const end = /\r?\n$/.exec(lines[field.end - 1])?.[0] ?? '';
    lines.fill('', field.start, field.end);
    lines[field.start] = `${field.keyword} ${quotePo(drafts[at].translation)}${end}`;
    if (!entry.flags.includes('fuzzy')) {
      entry.flags.push('fuzzy');
      const first = entry.previousAt ?? entry.fields[0].start;
      if (entry.flagsAt === undefined) lines[first] = `#, fuzzy${lineEnd}${lines[first]}`;
      else lines[entry.flagsAt] = lines[entry.flagsAt].replace('#,', '#, fuzzy,');
    }
    const start = entry.start ?? 0;
    for (const { message } of drafts[at].warnings) {
      const comment = `# ${WARNING_AUTHOR}: ${oneLine(message)}${lineEnd}`;
      if (!lines.slice(start, field.end).join('').includes(comment)) lines[start] = comment + lines[start];
    }
  });
  return lines.join('');
}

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
  type TranslateSegments,
} from './corpus-format.js';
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

/** The text that a `msgstr` translates: the first has the singular, and the others the plural. */
function originalOf(entry: PoEntry, form: number): PoField {
  return ((form > 0 && fieldOf(entry, 'msgid_plural')) || fieldOf(entry, 'msgid')) as PoField;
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
  for await (const entries of readEntries(path, options)) {
    const pairs: TextPair[] = [];
    for (const entry of entries) {
      if (isHeader(entry)) {
        const found = headerLanguages(entry);
        if (found.source || found.target) reversed = isReversed(found, languages, { file: path });
        continue;
      }
      // Later plural forms would only repeat the plural's source.
      const forms = translationsOf(entry).slice(0, 2);
      if (forms.every((form) => isBlank(form.text))) skip('untranslated');
      else if (entry.fuzzy) skip('fuzzy');
      forms.forEach((form, at) => {
        if (entry.fuzzy || isBlank(form.text)) return;
        const original = originalOf(entry, at);
        const text = { source: oneLine(original.text), target: oneLine(form.text) };
        pairs.push({ ...(reversed ? swapSides(text) : text), file: path, line: original.start + 1 });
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
  const gaps = entries.flatMap((entry) =>
    translationsOf(entry)
      .map((field, form) => ({ entry, field, original: originalOf(entry, form).text }))
      .filter(({ field, original }) => field.text === '' && !isBlank(original)),
  );
  const translations = await translate(gaps.map((gap) => gap.original));
  gaps.forEach(({ entry, field }, at) => {
    const end = /\r?\n$/.exec(lines[field.end - 1])?.[0] ?? '';
    lines.fill('', field.start, field.end);
    lines[field.start] = `${field.keyword} ${quotePo(translations[at])}${end}`;
    if (entry.fuzzy) return;
    entry.fuzzy = true;
    const first = entry.previousAt ?? entry.fields[0].start;
    if (entry.flagsAt === undefined) lines[first] = `#, fuzzy${lineEnd}${lines[first]}`;
    else lines[entry.flagsAt] = lines[entry.flagsAt].replace('#,', '#, fuzzy,');
  });
  return lines.join('');
}

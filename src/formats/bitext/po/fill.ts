/** Fills the empty translations of a PO file by editing its text in place, so that all else stays as it was. */
import { InputError } from '../../../core/errors.js';
import { collect } from '../../../core/executor.js';
import type { Sides } from '../../../corpus/corpus.js';
import { baseLanguage, isSameLanguage } from '../../../text/languages.js';
import { isBlank } from '../../../text/whitespace.js';
import type { Draft } from '../../../translate/segment.js';
import { applyEdits, insertion, lineEndOf, type TextEdit } from '../../text-edits.js';
import { checkDirection, type FillTargets, oneLine, WARNING_AUTHOR } from '../corpus-format.js';
import { type PoEntry, parsePo } from './entries.js';
import {
  hasHeaderField,
  headerLanguages,
  headerValue,
  isHeader,
  localeName,
  USUAL_SOURCE,
  withHeaderValue,
} from './header.js';
import { originalOf } from './originals.js';
import { type PluralSlots, parsePluralForms } from './plural-forms.js';
import { quotePo } from './strings.js';
import { DEFAULT_PLURAL_FORMS, usualPluralForms } from './usual-plural-forms.js';

const BLANK_HEADER = `Language: 
MIME-Version: 1.0
Content-Type: text/plain; charset=UTF-8
Content-Transfer-Encoding: 8bit
`;

/** Some tools give a template the language of its msgids. */
function withoutTemplateLanguage(header: string, file: string, { source }: Sides<string>): string {
  const { target } = headerLanguages(header);
  const isStandIn = /\.pot(\.gz)?$/i.test(file) && target !== undefined && isSameLanguage(target, source);
  return isStandIn ? withHeaderValue(withHeaderValue(header, 'Language', ''), 'Plural-Forms', '') : header;
}

/** Adds what gettext needs to use the translations: their language, encoding and plural forms. */
function completeHeader(header: string, plurals: readonly PoEntry[], languages: Sides<string>): string {
  const named = headerLanguages(header);
  let result = header;
  if (hasHeaderField(header, 'Language') && !named.target) {
    result = withHeaderValue(result, 'Language', localeName(languages.target));
    if (!named.source && baseLanguage(languages.source) !== USUAL_SOURCE)
      result = withHeaderValue(result, 'X-Source-Language', localeName(languages.source));
  }
  if (!/charset=\S/i.test(header)) result = withHeaderValue(result, 'Content-Type', 'text/plain; charset=UTF-8');
  if (!headerValue(header, 'Plural-Forms') && (plurals.length > 0 || hasHeaderField(header, 'Plural-Forms'))) {
    // Two forms that someone has translated were meant for gettext's default rule.
    const usesDefault = plurals.some(({ translations }) => translations.length === 2 && translations[1].text !== '');
    const forms = usesDefault ? DEFAULT_PLURAL_FORMS : usualPluralForms(named.target ?? languages.target);
    result = withHeaderValue(result, 'Plural-Forms', forms);
  }
  return result;
}

function slotsIn(header: string, file: string, line: number | undefined): PluralSlots {
  try {
    return parsePluralForms(headerValue(header, 'Plural-Forms') ?? '');
  } catch (error) {
    const cause = (error as Error).message;
    throw new InputError(`the header's Plural-Forms is faulty: ${cause}. Mend it, or take it out.`, { file, line });
  }
}

/** Rewrites the file's header, or gives it one. */
function headerEdit(entry: PoEntry | undefined, header: string, lineEnd: string): TextEdit {
  const text = ['msgstr ""', ...header.split(/(?<=\n)/).map(quotePo)].join(lineEnd);
  return entry ? { ...entry.translations[0], text } : insertion(0, ['msgid ""', text, '', ''].join(lineEnd));
}

/** The slots that an entry should have and that hold nothing. */
function emptySlots({ singular, plural, translations }: PoEntry, slots: PluralSlots): number[] {
  if (isBlank(singular.text)) return [];
  return (plural ? [...slots.keys()] : [0]).filter((slot) => !translations[slot]?.text);
}

/** A template has two slots whatever the language, so slots are added, and spare empty ones are taken out. */
function translationEdits(
  { plural, translations }: PoEntry,
  drafts: ReadonlyMap<number, Draft>,
  slotCount: number,
  lineEnd: string,
): TextEdit[] {
  const { end } = translations[translations.length - 1];
  const edits = [...drafts].map(([slot, { translation }]) => {
    const text = `${plural ? `msgstr[${slot}]` : 'msgstr'} ${quotePo(translation)}`;
    return slot < translations.length ? { ...translations[slot], text } : insertion(end, lineEnd + text);
  });
  const spare = plural ? translations.slice(slotCount) : [];
  if (spare.length > 0 && spare.every(({ text }) => text === ''))
    edits.push({ start: translations[slotCount - 1].end, end, text: '' });
  return edits;
}

/** Takes out the fuzzy flag and what goes with it: the previous msgid, and the warnings about a draft. */
function unfuzzyEdits({ comments }: PoEntry, lineEnd: string): TextEdit[] {
  return comments.flatMap(({ start, text }) => {
    const rest = text.startsWith('#,') ? text.replace(/,\s*fuzzy\s*(?=,|$)/g, '') : text;
    const goes = (rest !== text && rest === '#') || text.startsWith('#|') || text.startsWith(`# ${WARNING_AUTHOR}: `);
    if (goes) return { start, end: start + text.length + lineEnd.length, text: '' };
    return rest === text ? [] : { start, end: start + text.length, text: rest };
  });
}

/** Marks an entry as fuzzy unless it is confirmed, and gives it the warnings that it does not have yet. */
function commentEdits(entry: PoEntry, drafts: readonly Draft[], document: string, lineEnd: string): TextEdit[] {
  if (drafts.every(({ confirmed }) => confirmed)) return unfuzzyEdits(entry, lineEnd);
  const startsLine = (at: number): boolean => at === 0 || /[\r\n]/.test(document[at - 1]);
  const comments = entry.comments.filter(({ start }) => startsLine(start));
  const notes = drafts.flatMap(({ warnings }) =>
    warnings.map(({ message }) => `# ${WARNING_AUTHOR}: ${oneLine(message)}`),
  );
  const edits = [...new Set(notes)]
    .filter((note) => !comments.some(({ text }) => text === note))
    .map((note) => insertion((comments[0] ?? entry).start, note + lineEnd));
  if (entry.flags.includes('fuzzy')) return edits;
  // gettext heeds only the last line of flags, and wants it above the previous msgid.
  const flags = entry.comments.findLast(({ text }) => text.startsWith('#,'));
  const next = entry.comments.find(({ text }) => text.startsWith('#|')) ?? entry;
  return [...edits, flags ? insertion(flags.start + 2, ' fuzzy,') : insertion(next.start, `#, fuzzy${lineEnd}`)];
}

export const fillTargets: FillTargets = async (text, file, { languages, encoding, refillFuzzy }, translate) => {
  const lineEnd = lineEndOf(text);
  const lines = text.split(lineEnd === '\r' ? /(?<=\r)/ : /(?<=\n)/);
  const entries = (await collect(parsePo([lines], file, encoding))).flat();
  const plurals = entries.filter((entry) => entry.plural);
  const headerEntry = entries.find(isHeader);
  const written = headerEntry?.translations[0];
  const given = withoutTemplateLanguage(written?.text || BLANK_HEADER, file, languages);
  checkDirection(headerLanguages(given), languages, { file });
  const header = completeHeader(given, plurals, languages);
  const slots = plurals.length > 0 ? slotsIn(header, file, written?.line) : [];

  const trusted = (entry: PoEntry): PoEntry =>
    refillFuzzy && entry.flags.includes('fuzzy') ? { ...entry, translations: [] } : entry;
  const gaps = entries.flatMap((entry) => emptySlots(trusted(entry), slots).map((slot) => ({ entry, slot })));
  const drafts = await translate(
    gaps.map(({ entry, slot }) => ({
      ...originalOf(trusted(entry), slot, slots),
      fuzzy: entry.translations[slot]?.text || undefined,
    })),
  );
  const byEntry = new Map<PoEntry, Map<number, Draft>>();
  for (const [at, { entry, slot }] of gaps.entries())
    byEntry.set(entry, (byEntry.get(entry) ?? new Map<number, Draft>()).set(slot, drafts[at]));

  const edits = [...byEntry].flatMap(([entry, bySlot]) => [
    ...commentEdits(entry, [...bySlot.values()], text, lineEnd),
    ...translationEdits(entry, bySlot, slots.length, lineEnd),
  ]);
  return applyEdits(text, header === written?.text ? edits : [headerEdit(headerEntry, header, lineEnd), ...edits]);
};

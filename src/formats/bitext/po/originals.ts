/** Says which text each `msgstr` of a PO entry translates. */
import type { PlacedSegment } from '../corpus-format.js';
import type { PoEntry } from './entries.js';
import type { PluralSlots } from './plural-forms.js';

const countPlaceholders = (text: string): number => text.replaceAll('%%', '').match(/[%{$~]\S/g)?.length ?? 0;

function formatsOf({ flags }: PoEntry): string[] | undefined {
  const formats = flags.flatMap((flag) => /^(?:possible-)?(.+)-format$/.exec(flag)?.[1] ?? []);
  return formats.length > 0 ? formats : undefined;
}

/**
 * The singular is for the slot that serves 1, unless that is the general form, as in Japanese. If the slot serves other
 * numbers too (21 in Russian, 0 in French) it must show the number, so "One file" will not do for it.
 */
export function originalOf(entry: PoEntry, slot: number, slots: PluralSlots): PlacedSegment {
  const { singular, plural } = entry;
  const formats = formatsOf(entry);
  const context = entry.context?.text || undefined;
  if (!plural) return { text: singular.text, line: singular.line, formats, context };
  const numbers = slots[slot] ?? [];
  const isGeneral = numbers.length > slots.reduce((total, { length }) => total + length, 0) / 2;
  const wording = entry.translations[slot]?.text || (numbers.length > 1 ? plural : singular).text;
  const isSingular =
    numbers.includes(1) && !isGeneral && countPlaceholders(singular.text) >= countPlaceholders(wording);
  const { text, line } = isSingular ? singular : plural;
  return { text, line, formats, context, count: isSingular ? 1 : (numbers.find((n) => n > 1) ?? numbers.at(-1)) };
}

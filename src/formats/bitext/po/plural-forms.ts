/** What each `msgstr[n]` of a PO file is for, by the numbers that its `Plural-Forms` header sends there. */
import { compilePluralExpression } from './plural-expression.js';

/** For each slot, the sample numbers that it serves, in rising order. */
export type PluralSlots = readonly (readonly number[])[];

/** `msgfmt` tries 0 to 1,000. Romance languages have a form for whole millions. */
const SAMPLE_NUMBERS = [...Array.from({ length: 1001 }, (_, n) => n), 1_000_000];
const MAX_SLOTS = 100;

/** Reads a header's value, such as `nplurals=1; plural=0;`. Throws a `SyntaxError` if it is no sound rule. */
export function parsePluralForms(value: string): PluralSlots {
  const count = Number(/\bnplurals\s*=\s*(\d+)/.exec(value)?.[1]);
  if (!(count >= 1 && count <= MAX_SLOTS)) throw new SyntaxError(`nplurals must be from 1 to ${MAX_SLOTS}`);
  const slotOf = compilePluralExpression(/\bplural\s*=([^;]*)/.exec(value)?.[1] ?? '');
  const slots = Array.from({ length: count }, (): number[] => []);
  for (const n of SAMPLE_NUMBERS) {
    const slot = slots[slotOf(n)];
    if (!slot) throw new SyntaxError(`it gives none of its ${count} forms for n = ${n}`);
    slot.push(n);
  }
  return slots;
}

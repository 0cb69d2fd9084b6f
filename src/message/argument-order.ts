/** printf gives its values to unnumbered placeholders in order, so a translation that swaps them can crash a program. */
import type { Sides } from '../corpus/corpus.js';
import { declaresPrintf, placeholderPattern } from '../text/codes.js';

interface Directive {
  readonly text: string;
  /** Which value it takes, from 1. */
  readonly argument: number;
  readonly isNumbered: boolean;
  /** Its size and letter, as `ld`. */
  readonly type: string;
}

const PLACEHOLDERS = new RegExp(placeholderPattern(), 'gu');
const DECLARED_PLACEHOLDERS = new RegExp(placeholderPattern(['c']), 'gu');
const DIRECTIVE =
  /%%|%\w{3,}%(?![\w%])|%(?:(\d+)\$)?[-+#0' ]*[\d*]*(?:\.[\d*]+)?((?:hh?|ll?|[jztLq])?[sdiufFeEgGxXocpr@])/g;
/** strftime has these too, and its fields may come in any order. */
const DATE_FIELD = /^%[-0]?[cdeFgGprxXu]$/;

function directivesIn(text: string, placeholders: RegExp): Directive[] {
  const found = (text.match(placeholders) ?? []).flatMap((run) => [...run.matchAll(DIRECTIVE)]);
  let unnumbered = 0;
  return found
    .filter(([, , type]) => type)
    .map(([text, number, type]) => ({
      text,
      type,
      argument: number ? Number(number) : ++unnumbered,
      isNumbered: Boolean(number),
    }));
}

const isMixed = (directives: readonly Directive[]): boolean =>
  new Set(directives.map(({ isNumbered }) => isNumbered)).size > 1;

/** Why the target's placeholders would not get the values that the source's do, if so. `formats` are PO's flags. */
export function argumentOrderFault(pair: Sides<string>, formats: readonly string[] = []): string | undefined {
  const isDeclared = declaresPrintf(formats);
  if (!pair.target.includes('%') || (formats.length > 0 && !isDeclared)) return undefined;
  const [source, target] = [pair.source, pair.target].map((text) =>
    directivesIn(text, isDeclared ? DECLARED_PLACEHOLDERS : PLACEHOLDERS),
  );
  if (isMixed(source) || (!isDeclared && source.every(({ text }) => DATE_FIELD.test(text)))) return undefined;
  if (isMixed(target)) return 'the target numbers only some of its placeholders. Number all of them, or none.';
  for (const { text, type, argument } of target) {
    const given = source.find((directive) => directive.argument === argument);
    const meant = source.find((directive) => directive.type === type);
    if (!given || !meant || given.type === type) continue;
    const numbered = text.replace(/^%(?:\d+\$)?/, () => `%${meant.argument}$`);
    return `the target's ${text} would get the value of the source's ${given.text}. Keep the placeholders in order, or number them all, as in ${numbered}.`;
  }
  return undefined;
}

/** Finds the first choice in a message: ICU's `plural`, `selectordinal` or `select`, or Java's `choice`. */
import { type MessageFormatElement, parse, TYPE } from '@formatjs/icu-messageformat-parser';
import type { Span } from '../core/rows.js';

export interface Branch {
  /** `one`, `=0`, `female`; for Java, `1<`. */
  readonly selector: string;
  /** The syntax between the branch before and this one's text, such as `} other {`. */
  readonly lead: string;
  readonly text: string;
}

export interface Choice extends Span {
  readonly name: string;
  /** Set on a plural. */
  readonly pluralType?: Intl.PluralRuleType;
  readonly isJava: boolean;
  /** The first one's `lead` opens the choice. */
  readonly branches: readonly Branch[];
  /** The syntax after the last branch's text. */
  readonly tail: string;
}

const ICU_CHOICE = /\{\s*[^\s{},]{1,100}\s*,\s*(?:plural|select|selectordinal)\s*,/;
const JAVA_CHOICE = /\{\s*(\d{1,2})\s*,\s*choice\s*,((?:[^{}]|\{[^{}]*\})*)\}/;

export function hasChoice(text: string): boolean {
  return ICU_CHOICE.test(text) || JAVA_CHOICE.test(text);
}

function choiceOf(text: string, span: Span, bodies: readonly (Span & { selector: string })[]) {
  const branches = bodies.map(({ start, end, selector }, at) => ({
    selector,
    lead: text.slice(bodies[at - 1]?.end ?? span.start, start),
    text: text.slice(start, end),
  }));
  return { ...span, branches, tail: text.slice(bodies[bodies.length - 1].end, span.end) };
}

function javaChoice(text: string): Choice | undefined {
  const found = JAVA_CHOICE.exec(text);
  if (!found) return undefined;
  const { 0: whole, 1: name, 2: list, index: start } = found;
  const listStart = start + whole.length - 1 - list.length;
  const bodies = Array.from(list.matchAll(/([^|#<≤]*[#<≤])([^|]*)/g), ({ 0: branch, 1: selector, index }) => ({
    selector,
    start: listStart + index + selector.length,
    end: listStart + index + branch.length,
  }));
  if (bodies.length === 0) return undefined;
  return { ...choiceOf(text, { start, end: start + whole.length }, bodies), name, isJava: true };
}

function spanOf({ location }: Pick<MessageFormatElement, 'location'>): Span {
  return { start: location?.start.offset ?? 0, end: location?.end.offset ?? 0 };
}

/** Throws a `SyntaxError` for a message that looks like ICU's and is not. */
export function findChoice(text: string): Choice | undefined {
  if (!ICU_CHOICE.test(text)) return javaChoice(text);
  const elements = parse(text, {
    captureLocation: true,
    ignoreTag: true,
    requiresOtherClause: false,
    shouldParseSkeletons: false,
  });
  const element = elements.find((found) => found.type === TYPE.plural || found.type === TYPE.select);
  if (!element) return undefined;
  const bodies = Object.entries(element.options)
    .map(([selector, option]) => ({ selector, start: spanOf(option).start + 1, end: spanOf(option).end - 1 }))
    .sort((first, second) => first.start - second.start);
  const pluralType = element.type === TYPE.plural ? element.pluralType : undefined;
  return { ...choiceOf(text, spanOf(element), bodies), name: element.value, pluralType, isJava: false };
}

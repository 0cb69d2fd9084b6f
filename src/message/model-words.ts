/**
 * To the models, a code is one word of its kind, and each mark has one form. So `%s` teaches `{name}`, and `"` teaches
 * `«`. The words that stand for codes are codes themselves, so that none has to be reserved.
 */
import { isCode, isMarkup, replaceCode } from '../text/codes.js';

export const TEXT_CODE = '%s';
export const NUMBER_CODE = '%d';
const MARKUP_CODE = '<x/>';
export const QUOTE = '"';

/** Each mark that the models know, followed by its other forms. */
const MARK_FORMS = ['"“”„‟«»‹›‘‚「」『』〝〞`', '(（', ')）', '.。．।۔։።', '?？؟', '!！', ':：'];
const MARKS: ReadonlyMap<string, string> = new Map([
  ...MARK_FORMS.flatMap((forms) => Array.from(forms, (form) => [form, forms[0]] as const)),
  ['...', '…'],
]);

const NUMBER_PLACEHOLDER = /^%\S*(?:[diuf]|PRI\w+>)$|^%L?n$|\{.*(?:\b(?:n|count|num|number|total)\b|:.*d\})/i;

/** A mark in the form that the models know. Any other token stays as it is. */
export function modelMark(token: string): string {
  return MARKS.get(token) ?? token;
}

/** The word that stands for a code. */
export function modelCode(code: string): string {
  if (isMarkup(code) || code.startsWith('&')) return MARKUP_CODE;
  return NUMBER_PLACEHOLDER.test(code) ? NUMBER_CODE : TEXT_CODE;
}

/** A corpus token as the models know it, apart from its case. What touches a placeholder stays, as in `%s-Datei`. */
export function modelWord(token: string): string {
  return isCode(token) ? replaceCode(token, modelCode(token)) : modelMark(token);
}

/** The word for the number in a plural form, from which the models learn which forms of other words go with it. */
export function pluralCode(category: Intl.LDMLPluralRule): string {
  return category === 'other' ? NUMBER_CODE : `%(${category})d`;
}

/** Whether a mark, as the models know it, ends a sentence or a label. */
export function isEndMark(mark: string): boolean {
  return /^(?:[.:…]|[?!]+)$/.test(mark);
}

/** Gives each plural of a source file the target language's categories, still with the source's text. */
import type { Sides } from '../../corpus/corpus.js';
import { numbersByCategory, type PluralCategory, pluralRulesOf } from '../../message/plurals.js';
import { isSameLanguage } from '../../text/languages.js';
import { applyEdits, type TextEdit } from '../text-edits.js';
import { visibleText } from './inline.js';
import { indentAt, type KeyedFormat, type Member, type PluralForm, pathTo } from './keyed-file.js';
import { lineCounter } from './passages.js';

type FormMember = Member & { readonly form: PluralForm };

interface TargetForm {
  readonly category: PluralCategory;
  readonly count?: number;
  /** The source's form whose text it translates. */
  readonly original: FormMember;
}

export interface Template {
  readonly text: string;
  /** By the path of each string: its line in the source, and a number that it serves if it is a plural form. */
  readonly strings: ReadonlyMap<string, { readonly line: number; readonly count?: number }>;
}

const countPlaceholders = ({ passage }: Member): number =>
  visibleText(passage?.content ?? [])
    .replaceAll('%%', '')
    .match(/%\S|\{+/g)?.length ?? 0;

function targetForms(forms: readonly FormMember[], languages: Sides<string>, alwaysHasZero: boolean): TargetForm[] {
  const { type } = forms[0].form;
  const [sourceRules, rules] = [pluralRulesOf(languages.source, type), pluralRulesOf(languages.target, type)];
  const formFor = (category: string | undefined) => forms.find(({ form }) => form.category === category);
  const other = formFor('other') ?? forms[forms.length - 1];
  const needed = (rules ? numbersByCategory(rules) : []).map(([category, numbers]): TargetForm => {
    if (category === 'other') return { category, count: numbers.find((number) => number > 1) ?? 2, original: other };
    const [count] = numbers;
    const own = formFor(count === 0 && alwaysHasZero ? 'zero' : (sourceRules?.select(count) ?? category)) ?? other;
    // "One file" cannot stand for the 21 that Russian's `one` also serves.
    const hidesNumber = numbers.length > 1 && countPlaceholders(own) < countPlaceholders(other);
    return { category, count, original: hidesNumber ? other : own };
  });
  const neededFor = (category: PluralCategory) => needed.find((form) => form.category === category);
  if (!rules || isSameLanguage(languages.source, languages.target))
    return forms.map((original) => ({
      ...neededFor(original.form.category),
      category: original.form.category,
      original,
    }));
  const zero = alwaysHasZero && !neededFor('zero') && formFor('zero');
  return zero ? [{ category: 'zero', count: 0, original: zero }, ...needed] : needed;
}

/** The texts that take each form's place. A form that stays keeps its place, and a new one goes before the next. */
function placeForms(text: string, forms: readonly FormMember[], wanted: readonly TargetForm[]): Map<Member, string[]> {
  const texts = new Map<Member, string[]>(forms.map((member) => [member, []]));
  let place = forms.find(({ form }) => form.category === 'other') ?? forms[forms.length - 1];
  for (const { category, original } of wanted.toReversed()) {
    place = forms.find(({ form }) => form.category === category) ?? place;
    texts.get(place)?.unshift(applyEdits(text, [{ ...original.form.span, text: category }], original));
  }
  return texts;
}

/** A member that no text replaces is taken out, with one separator. */
function replaceMembers(
  text: string,
  members: readonly Member[],
  texts: ReadonlyMap<Member, string[]>,
  separator: string,
): TextEdit[] {
  const lastKept = members.findLastIndex((member) => texts.get(member)?.length !== 0);
  return members.flatMap((member, at) => {
    const { start, end } = member;
    const own = texts.get(member);
    if (!own) return [];
    if (own.length > 0) return { start, end, text: own.join(separator + indentAt(text, start)) };
    return at < lastKept
      ? { start, end: members[at + 1].start, text: '' }
      : { start: members[at - 1].end, end, text: '' };
  });
}

export async function templateOf(
  format: KeyedFormat,
  text: string,
  file: string,
  languages: Sides<string>,
): Promise<Template> {
  const edits: TextEdit[] = [];
  const found: { path: string; start: number; count?: number }[] = [];
  const visit = ({ members = [] }: Member, parent: string): void => {
    const plurals = new Map<string, FormMember[]>();
    for (const member of members) {
      const { form, passage, name, start } = member;
      if (form) plurals.set(form.stem, [...(plurals.get(form.stem) ?? []), member as FormMember]);
      else if (passage) found.push({ path: pathTo(parent, name), start });
      else visit(member, pathTo(parent, name));
    }
    const texts = new Map<Member, string[]>();
    for (const [stem, forms] of plurals) {
      const wanted = targetForms(forms, languages, format.alwaysHasZero);
      for (const [member, own] of placeForms(text, forms, wanted)) texts.set(member, own);
      for (const { category, count, original } of wanted)
        found.push({ path: pathTo(parent, stem + category), start: original.start, count });
    }
    for (const edit of replaceMembers(text, members, texts, format.separator)) edits.push(edit);
  };
  visit(await format.read(text, file, languages.source), '');
  const lineAt = lineCounter(text);
  found.sort((first, second) => first.start - second.start);
  const strings = new Map(found.map(({ path, start, count }) => [path, { line: lineAt(start), count }]));
  return { text: applyEdits(text, edits), strings };
}

/** Plural categories, from the CLDR data behind `Intl`. */
import { languageTag } from '../text/languages.js';

export type PluralCategory = Intl.LDMLPluralRule;

/** In CLDR's order. */
const PLURAL_CATEGORIES: readonly PluralCategory[] = ['zero', 'one', 'two', 'few', 'many', 'other'];

/** Every category of every language holds one of these. */
const SAMPLES = [...Array.from({ length: 200 }, (_, at) => at + 1), 0, 1e6, 1.5];

const known = new Map<string, Intl.PluralRules | undefined>();

/** Undefined for a language that CLDR does not know, where `Intl` would answer for the machine's own. */
export function pluralRulesOf(language: string, type: Intl.PluralRuleType = 'cardinal'): Intl.PluralRules | undefined {
  const key = `${language} ${type}`;
  if (!known.has(key)) {
    const [tag] = Intl.PluralRules.supportedLocalesOf(languageTag(language));
    known.set(key, tag === undefined ? undefined : new Intl.PluralRules(tag, { type }));
  }
  return known.get(key);
}

/** The category of the plural form that serves `count`. */
export function pluralCategory(language: string, count: number): PluralCategory {
  return pluralRulesOf(language)?.select(count) ?? (count === 1 ? 'one' : 'other');
}

/** A category as a corpus stores it, in a byte. 0 stands for a sentence that is no plural form. */
export const pluralFormOf = (category: PluralCategory | undefined): number =>
  category ? 1 + PLURAL_CATEGORIES.indexOf(category) : 0;
export const categoryOfForm = (form: number): PluralCategory | undefined => PLURAL_CATEGORIES[form - 1];

/** Each of a language's categories, with some of the numbers that it serves, the most typical first. */
export function numbersByCategory(rules: Intl.PluralRules): [PluralCategory, number[]][] {
  const { pluralCategories } = rules.resolvedOptions();
  return PLURAL_CATEGORIES.filter((category) => pluralCategories.includes(category)).map((category) => [
    category,
    SAMPLES.filter((number) => rules.select(number) === category),
  ]);
}

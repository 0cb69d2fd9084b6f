/** The `Plural-Forms` for a PO file that gives none. CLDR knows each language's forms, but not how gettext spells them. */
import { languageTag } from '../../../text/languages.js';
import { compilePluralExpression } from './plural-expression.js';

/** gettext's own rule for a file that gives none. */
export const DEFAULT_PLURAL_FORMS = 'nplurals=2; plural=(n != 1);';

/** One for each way in which CLDR divides the whole numbers, with a language that does so. */
const EXPRESSIONS: Readonly<Record<string, string>> = {
  Japanese: '0',
  English: 'n != 1',
  French: 'n > 1',
  Icelandic: 'n%10!=1 || n%100==11',
  Filipino: 'n%10==4 || n%10==6 || n%10==9',
  Tamazight: 'n>=2 && (n<11 || n>99)',
  Colognian: 'n==0 ? 0 : n==1 ? 1 : 2',
  Sami: 'n==1 ? 0 : n==2 ? 1 : 2',
  Czech: 'n==1 ? 0 : n>=2 && n<=4 ? 1 : 2',
  Tachelhit: 'n<=1 ? 0 : n<=10 ? 1 : 2',
  Romanian: 'n==1 ? 0 : n==0 || (n%100>0 && n%100<20) ? 1 : 2',
  Polish: 'n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2',
  Russian: 'n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2',
  Lithuanian: 'n%10==1 && n%100!=11 ? 0 : n%10>=2 && (n%100<10 || n%100>=20) ? 1 : 2',
  Latvian: 'n%10==1 && n%100!=11 ? 0 : n%10!=0 && (n%100<11 || n%100>19) ? 1 : 2',
  Slovenian: 'n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3',
  Gaelic: 'n==1 || n==11 ? 0 : n==2 || n==12 ? 1 : n>2 && n<20 ? 2 : 3',
  Samogitian: 'n==2 ? 1 : n%10==0 || n%100/10==1 ? 3 : n%10==1 ? 0 : 2',
  Manx: 'n%10==1 ? 0 : n%10==2 ? 1 : n%20==0 ? 2 : 3',
  Breton:
    'n%100/10==1 || n%100/10==7 || n%100/10==9 ? 3 : n%10==1 ? 0 : n%10==2 ? 1 : n%10==3 || n%10==4 || n%10==9 ? 2 : 3',
  Irish: 'n==1 ? 0 : n==2 ? 1 : n>=3 && n<=6 ? 2 : n>=7 && n<=10 ? 3 : 4',
  Maltese: 'n==1 ? 0 : n==2 ? 1 : n==0 || (n%100>=3 && n%100<=10) ? 2 : n%100>=11 && n%100<=19 ? 3 : 4',
  Arabic: 'n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5',
  Welsh: 'n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n==3 ? 3 : n==6 ? 4 : 5',
  Cornish: 'n==0 ? 0 : n==1 ? 1 : n%20==2 ? 2 : n%20==3 ? 3 : n%20==1 ? 4 : 5',
};

const NUMBERS = Array.from({ length: 200 }, (_, n) => n);

/** Equal for two rules that group the numbers alike, whatever they call the groups. */
function grouping(formOf: (n: number) => unknown): string {
  const forms = NUMBERS.map((n) => formOf(n));
  return forms.map((form) => forms.indexOf(form)).join();
}

export function usualPluralForms(language: string): string {
  // `Intl` would answer for a language that it does not know with the rules of this machine's own.
  const [tag] = Intl.PluralRules.supportedLocalesOf(languageTag(language));
  if (tag === undefined) return DEFAULT_PLURAL_FORMS;
  const rules = new Intl.PluralRules(tag);
  const wanted = grouping((n) => rules.select(n));
  const expression = Object.values(EXPRESSIONS).find((text) => grouping(compilePluralExpression(text)) === wanted);
  if (expression === undefined) return DEFAULT_PLURAL_FORMS;
  const count = new Set(wanted.split(',')).size;
  return `nplurals=${count}; plural=${count === 1 ? expression : `(${expression})`};`;
}

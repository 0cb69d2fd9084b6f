/** Tells a word's inflected forms from other words that begin as it does, such as `cars` from `card`. */
import { baseLanguage } from '../text/languages.js';
import { UNKNOWN_WORD, type Vocabulary } from '../text/vocabulary.js';
import { splitTokens } from '../text/whitespace.js';

/** How a dictionary form may end, and how it then ends when inflected. Other languages show theirs in the corpus. */
const ENDINGS: Readonly<Record<string, string>> = {
  de: '>e >en >n >s >es >er >ern >em >nen en>t en>te en>ten en>e en>st rn>rt ln>lt en>et',
  en: '>s s>ses x>xes z>zes h>hes o>oes y>ies f>ves fe>ves e>ed e>ing y>ied',
  es: '>s >es z>ces ón>ones án>anes én>enes és>eses o>a o>as',
  fr: '>s u>ux al>aux',
};

/** English words that only look like forms of shorter ones. */
const ENGLISH_LOOKALIKES = new Set(splitTokens('news goods feed seed weed evening earring herring inning pudding'));

/** The forms in -ed and -ing of a verb that keeps its last letter: `opened`, `stopped`, but not `hated` for `hat`. */
function englishVerbForms(base: string): string[] {
  const mayDouble = /[^aeiou][aeiou][^aeiouwxy]$/.test(base);
  const mustDouble = mayDouble && /^[^aeiou]*[aeiou].$/.test(base);
  const stems = [...(mustDouble ? [] : [base]), ...(mayDouble ? [base + base.at(-1)] : [])];
  return stems.flatMap((stem) => [`${stem}ed`, `${stem}ing`]);
}

export const SHORTEST_STEM = 3;
const LONGEST_DROPPED = 2;
const LONGEST_ADDED = 5;
/** A change of ending is an inflection if so many words show it, and this share of those that could. */
const LEAST_WORDS = 3;
const LEAST_SHARE = 0.03;

/** The stem's last letter with each word's ending, if the two lower-cased words differ only in short endings. */
export function endingsOf(base: string, form: string): [string, string] | undefined {
  let stem = 0;
  while (stem < base.length && base[stem] === form[stem]) stem++;
  const areShort = base.length - stem <= LONGEST_DROPPED && form.length - stem <= Math.min(LONGEST_ADDED, stem);
  if (base === form || stem < SHORTEST_STEM || !areShort || !/^[\p{L}\p{M}-]+$/u.test(base + form)) return undefined;
  return [base.slice(stem - 1), form.slice(stem - 1)];
}

export class Inflections {
  private readonly language: string;
  private readonly listed: readonly (readonly string[])[] | undefined;
  private readonly attested = new Map<string, boolean>();

  constructor(
    language: string,
    private readonly vocabulary: Vocabulary,
  ) {
    const base = baseLanguage(language);
    this.language = base;
    this.listed = Object.hasOwn(ENDINGS, base) ? splitTokens(ENDINGS[base]).map((rule) => rule.split('>')) : undefined;
  }

  /** The form that does not begin as its word does: the participle of a weak German verb. */
  participleOf(base: string): string | undefined {
    if (this.language !== 'de' || !/(?:en|[lr]n)$/.test(base)) return undefined;
    const stem = base.replace(/e?n$/, '');
    return `ge${stem}${/(?:[dt]|[^aeiouäöülrhmn][mn]|chn)$/.test(stem) ? 'et' : 't'}`;
  }

  /** Both words are in lower case. */
  isFormOf(base: string, form: string): boolean {
    if (this.language === 'en') {
      if (ENGLISH_LOOKALIKES.has(form)) return false;
      if (base.length >= SHORTEST_STEM && englishVerbForms(base).includes(form)) return true;
    }
    const endings = endingsOf(base, form);
    if (!endings) return false;
    if (!this.listed) return this.isAttested(endings);
    return this.listed.some(
      ([from, to]) => base.endsWith(from) && base.slice(0, base.length - from.length) + to === form,
    );
  }

  private isAttested([from, to]: [string, string]): boolean {
    const key = `${from}>${to}`;
    if (!this.attested.has(key)) {
      const { vocabulary } = this;
      const bases = vocabulary.words().filter((word) => word.length > SHORTEST_STEM && word.endsWith(from));
      const inflected = bases.filter((word) => vocabulary.idOf(word.slice(0, -from.length) + to) !== UNKNOWN_WORD);
      this.attested.set(key, inflected.length >= Math.max(LEAST_WORDS, LEAST_SHARE * bases.length));
    }
    return this.attested.get(key) === true;
  }
}

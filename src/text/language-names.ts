import { baseLanguage, languageTag, normalizeLanguage } from './languages.js';

/** Languages in which people write the names of languages, beside those of the corpus itself. */
const NAMING_LANGUAGES = ['en', 'de', 'es', 'fr'];
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];
/** A language with perhaps a script, a region and a modifier, in the spelling of `normalizeLanguage`. */
const CODE = /^[a-z]{2,3}(?:-[a-z]{4})?(?:-[a-z]{2}|-\d{3})?(?:@[a-z]+)?$/;

const CHINESE_SCRIPTS: ReadonlyMap<string, string> = new Map([
  ['simplified', 'zh-hans'],
  ['traditional', 'zh-hant'],
]);

const namesIn = (locale: string): Intl.DisplayNames =>
  new Intl.DisplayNames(locale, { type: 'language', fallback: 'none' });
let englishNames: Intl.DisplayNames | undefined;

/** Whether a text is the code of a language that `Intl` can name, such as `de`, `deu` or `pt_BR`. */
export function isKnownCode(text: string): boolean {
  if (!CODE.test(normalizeLanguage(text)) || baseLanguage(text) === 'src') return false;
  englishNames ??= namesIn('en');
  return languageTag(text) !== 'und' && englishNames.of(baseLanguage(text)) !== undefined;
}

/** In English, or else the code itself. */
export function languageName(code: string): string {
  return (isKnownCode(code) && new Intl.DisplayNames('en', { type: 'language' }).of(languageTag(code))) || code;
}

/** Every two-letter code and the expected ones, by their languages' lower-cased names. */
function codesByName(expected: readonly string[]): Map<string, string> {
  const own = expected.filter(isKnownCode).map(baseLanguage);
  const twoLetters = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  const codes = [...own, ...twoLetters.filter((code) => isKnownCode(code) && languageTag(code) === code)];
  const byName = new Map<string, string>();
  for (const locale of new Set([...NAMING_LANGUAGES, ...own])) {
    const names = namesIn(locale);
    for (const code of codes) {
      const name = names.of(code)?.toLowerCase();
      if (name && !byName.has(name)) byName.set(name, code);
    }
  }
  return byName;
}

/**
 * Gives a function that finds the language in a label such as `de`, `deu`, `pt_BR`, `German`, `Deutsch` or
 * `Text (de-CH)`. It knows the codes that `Intl` does, and the `expected` codes whatever their form.
 */
export function languageRecogniser(expected: readonly string[] = []): (label: string) => string | undefined {
  const byName = codesByName(expected);
  const isExpected = (code: string): boolean =>
    expected.some(
      (own) => normalizeLanguage(own) === code || (CODE.test(code) && baseLanguage(own) === baseLanguage(code)),
    );
  const recognise = (text: string): string | undefined => {
    const code = normalizeLanguage(text).normalize();
    return isExpected(code) || isKnownCode(code) ? code : byName.get(code);
  };
  return (label) => {
    const [, outside = '', inside = ''] = /^([^([]{0,60})(?:[([]([^)\]]{0,60})[)\]])?$/.exec(label.trim()) ?? [];
    const bare = outside.replace(
      /^(?:text|source|target|sentence)[ _:.-]+|[ _-](?:text|sentence|term|translation)$|:$/i,
      '',
    );
    const [named, coded] = [recognise(bare), recognise(inside)];
    const script = CHINESE_SCRIPTS.get(inside.toLowerCase());
    if (named === 'zh' && script) return script;
    return named && coded && baseLanguage(coded) !== baseLanguage(named) ? named : (coded ?? named);
  };
}

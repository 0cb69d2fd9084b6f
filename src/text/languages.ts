/** A language code in the form used for comparing: `en_US` and `EN-us` give `en-us`. */
export function normalizeLanguage(code: string): string {
  return code.trim().toLowerCase().replaceAll('_', '-');
}

/** The code without its region or script: `EN-US` gives `en`. */
export function baseLanguage(code: string): string {
  return normalizeLanguage(code).split('-')[0];
}

/**
 * How well a code in a file serves for the one asked for: 2 if they are the same, 1 if one only adds a region or
 * script to the other (`en` and `en-US`), else 0 (`en-GB` and `en-US`).
 */
export function languageMatch(asked: string, found: string): number {
  const [first, second] = [normalizeLanguage(asked), normalizeLanguage(found)];
  if (first === second) return 2;
  return first.startsWith(`${second}-`) || second.startsWith(`${first}-`) ? 1 : 0;
}

/** Languages in which people write the names of languages, beside those of the corpus itself. */
const NAMING_LANGUAGES = ['en', 'de', 'es', 'fr'];
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];

/**
 * Gives a function that finds the language in a label such as `de`, `pt_BR`, `German`, `Deutsch` or `Text (de-CH)`.
 * It knows every two-letter code, and the `expected` codes whatever their form.
 */
export function languageRecogniser(expected: readonly string[] = []): (label: string) => string | undefined {
  const wellFormed = expected.map(baseLanguage).filter((code) => /^[a-z]{2,3}$/.test(code));
  const codes = [...wellFormed, ...LETTERS.flatMap((first) => LETTERS.map((second) => first + second))];
  const known = new Set(expected.map(baseLanguage));
  const byName = new Map<string, string>();
  for (const locale of new Set([...NAMING_LANGUAGES, ...wellFormed])) {
    const names = new Intl.DisplayNames(locale, { type: 'language', fallback: 'none' });
    for (const code of locale === 'en' ? codes : [...known]) {
      const name = /^[a-z]{2,3}$/.test(code) && names.of(code)?.toLowerCase();
      if (!name) continue;
      known.add(code);
      if (!byName.has(name)) byName.set(name, code);
    }
  }
  const recognise = (text: string): string | undefined => {
    const code = normalizeLanguage(text);
    const isCode = known.has(baseLanguage(code)) && /^\w+(?:-[a-z]{4})?(?:-[a-z]{2}|-\d{3})?$/.test(code);
    return isCode ? code : byName.get(code.normalize());
  };
  return (label) => {
    const [, outside = '', inside = ''] = /^([^([]{0,60})(?:[([]([^)\]]{0,60})[)\]])?$/.exec(label.trim()) ?? [];
    const bare = outside.replace(
      /^(?:text|source|target|sentence)[ _:.-]+|[ _-](?:text|sentence|term|translation)$|:$/i,
      '',
    );
    const [named, coded] = [recognise(bare), recognise(inside)];
    return named && coded && baseLanguage(coded) !== named ? named : (coded ?? named);
  };
}

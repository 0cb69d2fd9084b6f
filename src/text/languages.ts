/**
 * Language codes as people and files write them: BCP 47 (`pt-BR`), ISO 639-2 and 639-3 (`ger`, `deu`), POSIX locales
 * (`sr_RS.UTF-8@latin`), and names that are no tag at all (`source`, `asháninka`), which stand only for themselves.
 */

interface Language {
  /** Canonical BCP 47, unless the code is no tag. */
  readonly tag?: string;
  readonly base: string;
  /** As written, or as the region implies. A bare language has none, and so serves for any. */
  readonly script?: string;
  readonly region?: string;
  /** Variants and private subtags. */
  readonly rest: string;
}

/**
 * Valid tags that `Intl` folds into a wider language, as it does Twi and Fante into Akan. They keep their own tag,
 * since a corpus may translate between two of them.
 */
const NARROW_LANGUAGES = new Set(
  `aju als arb ayr azj bcc bcl bh bxk bxr cld cmn cnr cwd dgo dhd dik diq ekk emk esk fat fuc gaz gbo gno gug gya hdn
  hea ike khk kmr knc kng knn kpv lbk lvs mhr mup npi ojg ory pbu pes plt pnb prs quz rmy sh spy src swc swh tl ttq tw
  umu uzn xpe xsl ydd zai zsm zyb`.split(/\s+/),
);

/** What gettext's `@` modifiers stand for. Any other is a variant. */
const MODIFIER_SCRIPTS: ReadonlyMap<string, string> = new Map(
  Object.entries({ latin: 'latn', latn: 'latn', cyrillic: 'cyrl', cyrl: 'cyrl', devanagari: 'deva', arabic: 'arab' }),
);
const LONGEST_SUBTAG = 8;

/** A code in one spelling, as for a file's name: `en_US` and `EN-us` give `en-us`. */
export function normalizeLanguage(code: string): string {
  return code.trim().toLowerCase().replaceAll('_', '-');
}

function subtagsOf(code: string): string[] {
  const [locale, modifier] = code.replace(/\.[\w-]+|@euro$/g, '').split('@');
  const [language, ...others] = locale.split('-');
  const script = MODIFIER_SCRIPTS.get(modifier);
  if (script) return [language, script, ...others];
  return [language, ...others, ...(modifier ? [modifier.slice(0, LONGEST_SUBTAG)] : [])];
}

/** Subtags that BCP 47 has no place for become private ones: `de_old` is `de-x-old`. */
function localeOf(subtags: readonly string[]): Intl.Locale | undefined {
  if (!/^[a-z]{2,3}$/.test(subtags[0]) || subtags[0] === 'und' || subtags.length > 10) return undefined;
  for (let known = subtags.length; known > 0; known--) {
    try {
      return new Intl.Locale((known < subtags.length ? subtags.toSpliced(known, 0, 'x') : subtags).join('-'));
    } catch {
      // `Intl` has no other way to say that a tag is ill-formed.
    }
  }
  return undefined;
}

function parseLanguage(code: string): Language {
  const subtags = subtagsOf(normalizeLanguage(code));
  const [written] = subtags;
  const locale = localeOf(subtags);
  if (!locale) return { base: written, rest: subtags.slice(1).join('-') };
  const { language, script, region } = locale;
  const rest = locale.toString().slice([language, script, region].filter(Boolean).join('-').length + 1);
  return {
    tag: (NARROW_LANGUAGES.has(written) ? written : language) + locale.toString().slice(language.length),
    // `src` is far more often "source" than Logudorese Sardinian.
    base: written === 'src' ? written : language,
    script: script ?? (region && locale.maximize().script),
    region,
    rest,
  };
}

/** Readers ask about the same few codes for every unit of a file. */
const parsed = new Map<string, Language>();
const MAX_REMEMBERED = 1000;

function languageOf(code: string): Language {
  const language = parsed.get(code) ?? parseLanguage(code);
  if (parsed.size < MAX_REMEMBERED) parsed.set(code, language);
  return language;
}

/** The language alone, by which rules and parsers are chosen: `EN-US` and `eng` give `en`. */
export function baseLanguage(code: string): string {
  return languageOf(code).base;
}

/** Canonical BCP 47, which `Intl` and `toLocaleLowerCase` always take: `pt_BR` gives `pt-BR`, and no tag gives `und`. */
export function languageTag(code: string): string {
  return languageOf(code).tag ?? 'und';
}

/** A code as it is written into a file, as in `xml:lang`: its tag, or else the name itself, so that it reads back. */
export function writtenLanguage(code: string): string {
  return languageOf(code).tag ?? code;
}

const agree = (first: string | undefined, second: string | undefined): boolean => !first || !second || first === second;

/** Whether two codes name one language and script, as `en-GB` and `en-US` do, but not `zh-TW` and `zh-Hans`. */
export function isSameLanguage(firstCode: string, secondCode: string): boolean {
  const [first, second] = [languageOf(firstCode), languageOf(secondCode)];
  // Bokmål is mostly just called Norwegian.
  const [one, other] = [first, second].map(({ base }) => (base === 'nb' ? 'no' : base));
  return one === other && agree(first.script, second.script);
}

/**
 * How well a code in a file serves for the one asked for: 2 if they mean the same (`en` and `eng`, `zh-CN` and
 * `zh-Hans-CN`), 1 if one only says more than the other (`en` and `en-US`), else 0 (`en-GB` and `en-US`).
 */
export function languageMatch(askedCode: string, foundCode: string): number {
  const [asked, found] = [languageOf(askedCode), languageOf(foundCode)];
  if (!isSameLanguage(askedCode, foundCode)) return 0;
  const details = ['script', 'region', 'rest'] as const;
  if (!details.every((detail) => agree(asked[detail], found[detail]))) return 0;
  const isEqual = details.every((detail) => asked[detail] === found[detail]);
  return isEqual && asked.tag?.split('-')[0] === found.tag?.split('-')[0] ? 2 : 1;
}

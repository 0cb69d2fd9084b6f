import { baseLanguage } from './languages.js';

/** What tokenising and detokenising know about one language. Every field may be left out. */
export interface LanguageRules {
  /** Lower-cased words that keep their full stop. */
  readonly abbreviations?: ReadonlySet<string>;
  /** Lower-cased words that keep their full stop only before a number, because they are also ordinary words. */
  readonly numberLabels?: ReadonlySet<string>;
  /** An ordinal is written with a full stop: `3. Mai`. */
  readonly dottedOrdinals?: boolean;
  /** Matches the start of a word that is a token of its own: French `l'`. */
  readonly proclitic?: RegExp;
  /** Matches the end of a word that is a token of its own: English `n't`. */
  readonly enclitic?: RegExp;
  /** An apostrophe at the edge of a word is a quotation mark. Otherwise it is a letter. */
  readonly singleQuotes?: boolean;
  /** An em dash takes no spaces (`closed`), or encloses an aside as brackets do (`paired`). Default: spaced. */
  readonly dashes?: 'closed' | 'paired';
  /** A word's form before another, where the next word's first sound decides it. */
  readonly formBefore?: (word: string, next: string) => string;
  /** A question or an exclamation opens with `¿` or `¡`. */
  readonly invertsMarks?: boolean;
  /** Marks that take a space on their inner side, against the usual habit. */
  readonly spacedMarks?: ReadonlySet<string>;
}

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

const STARTS_WITH_VOWEL =
  /^(?:(?!e[uw]|on[ce]e?$|one-|u[bkrst][aeiou]|uni(?![dmn])|unanim)[aeiou]|hono|hones|hour|heir)/;

/** `a` or `an`. How an acronym, a number or a code is spoken cannot be told from its letters. */
function englishArticle(word: string, next: string): string {
  if (!/^[Aa]n?$/.test(word) || !/^[A-Za-z][a-z]/.test(next)) return word;
  return word[0] + (STARTS_WITH_VOWEL.test(next.toLowerCase()) ? 'n' : '');
}

const RULES: ReadonlyMap<string, LanguageRules> = new Map(
  Object.entries({
    en: {
      abbreviations: setOf(`mr mrs ms messrs dr prof rev hon st jr sr gen col lt sgt capt gov sen mt ave blvd inc ltd
        corp co bros dept etc vs cf approx ibid jan feb apr aug sept oct nov dec`),
      numberLabels: setOf('no nos art fig figs p pp para vol ch sec doc tel mar jun jul sep'),
      enclitic: /(?:n['’]t|['’](?:s|m|d|re|ve|ll))$/i,
      dashes: 'closed',
      formBefore: englishArticle,
      singleQuotes: true,
    },
    de: {
      abbreviations: setOf(`dr prof hr hrn fr st str nr abs bzw usw etc ca vgl ggf evtl inkl zzgl bspw sog mio mrd
        tel geb gem bzgl jh hrsg dipl ing co feb aug sept okt nov dez`),
      numberLabels: setOf('art abb kap bd ziff s tab dok rd max min jan'),
      dottedOrdinals: true,
      singleQuotes: true,
    },
    es: {
      abbreviations: setOf(`sr sra sres sras srta dr dra prof dña ud uds vd vds etc ee uu pág págs núm ej aprox avda
        sta sto excmo excma lic ing cía dpto`),
      dashes: 'paired',
      invertsMarks: true,
      numberLabels: setOf('art no nº n p pp cap vol fig tel doc'),
      singleQuotes: true,
    },
    fr: {
      abbreviations: setOf('mm dr pr st ste etc cf av apr env bd éd janv févr oct nov déc'),
      numberLabels: setOf('art no p pp chap vol fig tél doc'),
      proclitic: /^(?:[cdjlmnst]|(?:jus|lors|puis|quoi)?qu)['’]/i,
      singleQuotes: true,
      spacedMarks: setOf('« » ? ! : ; %'),
    },
    it: {
      abbreviations: setOf('sig sigg dott prof avv ing on ecc pag'),
      numberLabels: setOf('art n p pp cap vol fig tel'),
      proclitic: /^(?:[cdlmnstv]|un|(?:a|da|de|ne|su|que)ll|quest|anch|com|dov|cos|senz|tutt|nessun)['’]/i,
    },
    ca: { abbreviations: setOf('sr sra dr dra etc pàg núm'), proclitic: /^[dlmnst]['’]/i },
    pt: { abbreviations: setOf('sr sra srs dr dra prof exmo exma etc pág av'), singleQuotes: true },
    nl: { abbreviations: setOf('dhr mevr mr dr drs ir prof bijv enz blz nr ca') },
  }),
);

const DOTTED_ORDINALS = setOf('bs cs da et fi hr hu is lv nb nn no pl sk sl sr tr');

export function rulesFor(language: string): LanguageRules {
  const base = baseLanguage(language);
  return RULES.get(base) ?? { dottedOrdinals: DOTTED_ORDINALS.has(base) };
}

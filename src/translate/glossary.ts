import { valueIn } from '../core/maps.js';
import type { Span } from '../core/rows.js';
import { mapSides, type Sides } from '../corpus/corpus.js';
import type { ExtraOption } from '../decode/translation.js';
import { ALL_CAPITALS, type CaseRules, isShouted, shapeOf } from '../text/casing.js';
import { isCode } from '../text/codes.js';
import { beginningOf, type TermForms } from './term-forms.js';

/** A term and the translation that it must get, as raw text. */
export type GlossaryEntry = Sides<string>;

export const GLOSSARY_LABEL = 'glossary';

/** In lower case. */
interface Term extends Sides<readonly string[]> {
  readonly written: Sides<readonly string[]>;
  /** Which list it is from. */
  readonly list: number;
}

/** A term may have several translations, and the decoder picks one. */
interface FoundTerms extends Span {
  readonly terms: readonly Term[];
  readonly isInflected: boolean;
}

export interface GlossarySettings {
  readonly tokenizers: Sides<(text: string) => string[]>;
  readonly rules: Sides<CaseRules>;
  readonly forms: TermForms;
  /** Whether the decoder's words are in lower case. */
  readonly foldsCase: boolean;
}

/** An inflected form, with the capitals of the term's own word as far as the two agree. */
function speltLike(form: string, lower: string, written: string): string {
  if (form === lower) return written;
  let shared = 0;
  while (shared < form.length && form[shared] === lower[shared]) shared++;
  return written.slice(0, shared) + form.slice(shared);
}

/** Finds terms in a sentence, in any of their forms. Of overlapping terms, the leftmost and then the longest holds. */
export class Glossary {
  /** By the beginning of their first source word. */
  private readonly terms = new Map<string, Term[]>();

  /** A term in a later list replaces the same term in an earlier one. */
  constructor(
    lists: readonly (readonly GlossaryEntry[])[],
    private readonly settings: GlossarySettings,
  ) {
    for (const [list, entries] of lists.entries()) {
      for (const entry of entries) {
        const written = mapSides(entry, (text, side) => settings.tokenizers[side](text));
        // A code is copied, whatever a term says.
        if (written.source.length === 0 || written.target.length === 0 || written.source.some(isCode)) continue;
        const words = mapSides(written, (tokens, side) => tokens.map((token) => settings.rules[side].lower(token)));
        valueIn(this.terms, beginningOf(words.source[0]), () => []).push({ ...words, written, list });
      }
    }
  }

  /** Forced options, in the forms that the corpus shows and with the glossary's capitals. */
  optionsFor(tokens: readonly string[]): ExtraOption[] {
    const { forms, foldsCase } = this.settings;
    return this.find(tokens).flatMap(({ start, end, terms, isInflected }) =>
      terms.flatMap((term) =>
        forms.wordingsOf(term, isInflected).map((words) => {
          const spelt = words.map((word, at) => speltLike(word, term.target[at], term.written.target[at]));
          const spellings = spelt.map((word, at) => (word === words[at] || isShouted(tokens) ? undefined : word));
          return { start, end, target: foldsCase ? words : spelt, spellings, forced: true, label: GLOSSARY_LABEL };
        }),
      ),
    );
  }

  /** Whether a translation has each of its source's terms, in some form. */
  isFollowed(source: readonly string[], target: readonly string[]): boolean {
    const { forms, rules } = this.settings;
    const isUsed = (term: Term): boolean => {
      const words = target.map((token) => rules.target.lower(token));
      const wordings = forms.wordingsOf(term, true);
      const isForm = (word: string | undefined, at: number): boolean =>
        word !== undefined &&
        (forms.isTargetForm(term.target[at], word) || wordings.some((other) => other[at] === word));
      return words.some((_, start) => term.target.every((_, at) => isForm(words[start + at], at)));
    };
    return this.find(source).every(({ terms }) => terms.some(isUsed));
  }

  private find(tokens: readonly string[]): FoundTerms[] {
    if (this.terms.size === 0) return [];
    const words = tokens.map((token) => this.settings.rules.source.lower(token));
    const found: FoundTerms[] = [];
    for (let start = 0; start < tokens.length; ) {
      const here = this.termsAt(start, tokens, words);
      if (here) found.push(here);
      start = here?.end ?? start + 1;
    }
    return found;
  }

  /** Of equally long terms, one that is written just so comes before one that is inflected. */
  private termsAt(start: number, tokens: readonly string[], words: readonly string[]): FoundTerms | undefined {
    const { forms } = this.settings;
    const fits = (term: Term): boolean =>
      start + term.source.length <= words.length &&
      term.source.every((word, at) => {
        // Capitals match only capitals, so that `IT` is not `it`.
        if (shapeOf(term.written.source[at]) === ALL_CAPITALS) return term.written.source[at] === tokens[start + at];
        return word === words[start + at] || forms.isSourceForm(word, words[start + at], term.target);
      });
    const isInflected = ({ source }: Term): boolean => source.some((word, at) => word !== words[start + at]);
    const order = (first: Term, second: Term): number =>
      second.source.length - first.source.length ||
      Number(isInflected(first)) - Number(isInflected(second)) ||
      second.list - first.list;
    const fitting = (this.terms.get(beginningOf(words[start])) ?? []).filter(fits).sort(order);
    if (fitting.length === 0) return undefined;
    const [best] = fitting;
    const terms = fitting.filter((term) => order(best, term) === 0);
    return { start, end: start + best.source.length, terms, isInflected: isInflected(best) };
  }
}

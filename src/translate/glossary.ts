import type { Sides } from '../corpus/corpus.js';
import type { ExtraOption } from '../decode/translation.js';
import { ALL_CAPITALS, type CaseRules, shapeOf } from '../text/casing.js';
import { isCode } from '../text/codes.js';

/** A term and the translation that it must get, as raw text. */
export type GlossaryEntry = Sides<string>;

export const GLOSSARY_LABEL = 'glossary';

type Term = Sides<readonly string[]>;

/** Words of a term that are in capitals match only capitals, so that `IT` is not `it`. The others match any case. */
const fits = ({ source }: Term, tokens: readonly string[]): boolean =>
  source.every((word, at) => shapeOf(word) !== ALL_CAPITALS || word === tokens[at]);

/** Finds terms in a sentence. Of overlapping terms, the leftmost and then the longest holds. */
export class Glossary {
  /** By lower-cased source tokens, joined with spaces. A term may have several translations; the decoder picks one. */
  private readonly lists: Map<string, Term[]>[];
  private longest = 0;

  /** A term in a later list replaces the same term in an earlier one. */
  constructor(
    lists: readonly (readonly GlossaryEntry[])[],
    tokenizers: Sides<(text: string) => string[]>,
    private readonly rules: Sides<CaseRules>,
  ) {
    this.lists = lists.toReversed().map((entries) => {
      const terms = new Map<string, Term[]>();
      for (const entry of entries) {
        const [source, target] = [tokenizers.source(entry.source), tokenizers.target(entry.target)];
        // A code is copied, whatever a term says.
        if (source.length === 0 || target.length === 0 || source.some(isCode)) continue;
        const key = rules.source.lower(source.join(' '));
        terms.set(key, [...(terms.get(key) ?? []), { source, target }]);
        this.longest = Math.max(this.longest, source.length);
      }
      return terms;
    });
  }

  /** Forced options, whose targets are spelt as in the glossary. */
  optionsFor(tokens: readonly string[]): ExtraOption[] {
    const options: ExtraOption[] = [];
    for (let start = 0; start < tokens.length && this.longest > 0; start++) {
      for (let end = Math.min(tokens.length, start + this.longest); end > start; end--) {
        const terms = this.termsFor(tokens.slice(start, end));
        if (!terms) continue;
        for (const { target } of terms) options.push({ start, end, target, forced: true, label: GLOSSARY_LABEL });
        start = end - 1;
        break;
      }
    }
    return options;
  }

  /** Whether a translation has each of its source's terms. */
  isFollowed(source: readonly string[], target: readonly string[]): boolean {
    const terms = this.optionsFor(source);
    const spaced = (words: readonly string[]): string => ` ${this.rules.target.lower(words.join(' '))} `;
    const isUsed = ({ start }: ExtraOption): boolean =>
      terms.some((term) => term.start === start && spaced(target).includes(spaced(term.target)));
    return terms.every(isUsed);
  }

  private termsFor(tokens: readonly string[]): Term[] | undefined {
    const key = this.rules.source.lower(tokens.join(' '));
    return this.lists.map((list) => list.get(key)?.filter((term) => fits(term, tokens))).find((terms) => terms?.length);
  }
}

import type { Sides } from '../corpus/corpus.js';
import type { ExtraOption } from '../decode/translation.js';

/** A term and the translation that it must get, as raw text. */
export type GlossaryEntry = Sides<string>;

export const GLOSSARY_LABEL = 'glossary';

/** Finds terms in a sentence, whatever their case. Of overlapping terms, the leftmost and then the longest holds. */
export class Glossary {
  /** By lower-cased source tokens, joined with spaces. A term may have several translations; the decoder picks one. */
  private readonly targets = new Map<string, string[][]>();
  private longest = 0;

  /** A term in a later list replaces the same term in an earlier one. */
  constructor(lists: readonly (readonly GlossaryEntry[])[], tokenizers: Sides<(text: string) => string[]>) {
    for (const entries of lists) {
      const seen = new Set<string>();
      for (const entry of entries) {
        const [source, target] = [tokenizers.source(entry.source.toLowerCase()), tokenizers.target(entry.target)];
        if (source.length === 0 || target.length === 0) continue;
        const key = source.join(' ');
        if (!seen.has(key)) this.targets.set(key, []);
        seen.add(key);
        this.targets.get(key)?.push(target);
        this.longest = Math.max(this.longest, source.length);
      }
    }
  }

  /** Forced options, whose targets are spelt as in the glossary. */
  optionsFor(tokens: readonly string[]): ExtraOption[] {
    const options: ExtraOption[] = [];
    for (let start = 0; start < tokens.length && this.longest > 0; start++) {
      for (let end = Math.min(tokens.length, start + this.longest); end > start; end--) {
        const targets = this.targets.get(tokens.slice(start, end).join(' ').toLowerCase());
        if (!targets) continue;
        for (const target of targets) options.push({ start, end, target, forced: true, label: GLOSSARY_LABEL });
        start = end - 1;
        break;
      }
    }
    return options;
  }
}

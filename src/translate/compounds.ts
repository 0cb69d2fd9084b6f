/**
 * Compound splitting by frequency (Koehn and Knight 2003): a word is cut into known words when the geometric mean of
 * their counts exceeds its own count. A tie keeps the fewer parts.
 */
import { baseLanguage } from '../text/languages.js';
import { UNKNOWN_WORD, Vocabulary, type VocabularyData } from '../text/vocabulary.js';
import { splitTokens } from '../text/whitespace.js';

/** Lower-cased words, and how often training saw each. */
export interface WordCounts {
  readonly vocabulary: VocabularyData;
  readonly counts: Uint32Array;
}

/**
 * For the languages that write compounds as one word: how a word may end inside one, and how it then ends alone.
 * `s>e` says that `hilfs-` stands for `hilfe`.
 */
const JOINTS: Readonly<Record<string, string>> = {
  af: 's> e>',
  da: 's> e>',
  de: 's> es> n> en> >e s>e >en',
  et: '',
  fi: 'n>',
  hu: '',
  is: 's> a> u> ar>',
  lb: 's> en>',
  nb: 's> e>',
  nl: 's> e> en> >en',
  nn: 's> e>',
  no: 's> e>',
  sv: 's> >a >e',
};

const SHORTEST_PART = 4;
const MOST_PARTS = 3;
const LONGEST_WORD = 64;
/** A word seen this often has been learnt whole. */
const FREQUENT = 5;

export function joinsCompounds(language: string): boolean {
  return Object.hasOwn(JOINTS, baseLanguage(language));
}

/** An inflected last part counts as this share of its stem, from which its translation is guessed. */
const INFLECTED_SHARE = 0.2;
const LONGEST_INFLECTION = 2;

export class CompoundSplitter {
  private readonly vocabulary: Vocabulary;
  private readonly joints: readonly (readonly string[])[];

  constructor(
    private readonly words: WordCounts,
    language: string,
  ) {
    this.vocabulary = new Vocabulary(words.vocabulary);
    this.joints = ['>', ...splitTokens(JOINTS[baseLanguage(language)])].map((joint) => joint.split('>'));
  }

  /** The parts of a lower-cased word, or the word alone. */
  split(word: string): string[] {
    const count = this.countOf(word);
    if (count >= FREQUENT || word.length > LONGEST_WORD || !/^\p{L}{2,}(?:-\p{L}{2,})*$/u.test(word)) return [word];
    if (word.includes('-')) {
      // With an unknown part it is likely a name, which must keep its hyphen.
      const parts = word.split('-').flatMap((part) => this.split(part));
      return parts.every((part) => this.lastPartCount(part, true) > 0) ? parts : [word];
    }
    let best = { parts: [word], meanLogCount: Math.log(count) };
    const search = (parts: readonly string[], logCount: number, start: number): void => {
      const last = word.slice(start);
      const meanLogCount = (logCount + Math.log(this.lastPartCount(last, count === 0))) / (parts.length + 1);
      if (parts.length > 0 && meanLogCount > best.meanLogCount) best = { parts: [...parts, last], meanLogCount };
      for (
        let end = start + SHORTEST_PART;
        end + SHORTEST_PART <= word.length && parts.length + 1 < MOST_PARTS;
        end++
      ) {
        const part = this.standingAlone(word.slice(start, end));
        if (part) search([...parts, part], logCount + Math.log(this.countOf(part)), end);
      }
    };
    search([], 0, 0);
    return best.parts;
  }

  /** The commonest known word that takes this form inside a compound. */
  private standingAlone(form: string): string | undefined {
    let best: string | undefined;
    for (const [inside, alone] of this.joints) {
      if (!form.endsWith(inside) || form.length - inside.length < SHORTEST_PART) continue;
      const word = form.slice(0, form.length - inside.length) + alone;
      if (this.countOf(word) > (best ? this.countOf(best) : 0)) best = word;
    }
    return best;
  }

  private lastPartCount(part: string, mayBeInflected: boolean): number {
    let count = this.countOf(part);
    for (let cut = 1; cut <= LONGEST_INFLECTION && mayBeInflected && part.length - cut > SHORTEST_PART; cut++) {
      count ||= INFLECTED_SHARE * this.countOf(part.slice(0, -cut));
    }
    return count;
  }

  private countOf(word: string): number {
    const id = this.vocabulary.idOf(word);
    return id === UNKNOWN_WORD ? 0 : this.words.counts[id];
  }
}

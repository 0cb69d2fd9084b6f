/** The forms that a corpus shows of a glossary term's words. All words here are in lower case. */
import { mapSides, type Sides } from '../corpus/corpus.js';
import type { TableLexicon } from '../learning/lexicon.js';
import { Vocabulary } from '../text/vocabulary.js';
import { endingsOf, Inflections, SHORTEST_STEM } from './inflections.js';
import type { TranslationModel } from './model.js';

/** A target word, with the source word that goes with it most strongly. */
interface Rendering extends Sides<string> {
  readonly strength: number;
}

const MOST_WORDINGS = 24;
const LEAST_STRENGTH = 0.05;
/** The translations of a word that are compared with those of another. */
const MAIN_TRANSLATIONS = 5;
/** A word with no stronger translation is rare, and its links are often wrong. */
const SURE_STRENGTH = 0.4;

export const beginningOf = (word: string): string => word.slice(0, SHORTEST_STEM);

export class TermForms {
  private readonly inflections: Sides<Inflections>;
  private readonly sourceWords: Vocabulary;
  /** By the beginning of the target word, and then by that word. It is built when a term is first met. */
  private renderings: Map<string, Map<string, Rendering>> | undefined;

  constructor(
    { languages, decoder }: TranslationModel,
    private readonly lexicon: TableLexicon,
  ) {
    const vocabularies = mapSides(decoder.table.vocabularies, (data) => new Vocabulary(data));
    this.sourceWords = vocabularies.source;
    this.inflections = mapSides(languages, (language, side) => new Inflections(language, vocabularies[side]));
  }

  /** A word that the corpus surely translates quite differently is another word, as `glasses` may be beside `glass`. */
  isSourceForm(base: string, word: string, termTarget: readonly string[]): boolean {
    if (!this.inflections.source.isFormOf(base, word)) return false;
    const [ofBase, ofWord] = [base, word].map((source) => this.sureTranslationsOf(source));
    const known = [...ofBase, ...termTarget];
    const isKnown = (translation: string): boolean =>
      known.some((other) => beginningOf(other) === beginningOf(translation) || this.isTargetForm(other, translation));
    return ofBase.length === 0 || ofWord.length === 0 || ofWord.some(isKnown);
  }

  isTargetForm(base: string, word: string): boolean {
    const { target } = this.inflections;
    return word === base || target.isFormOf(base, word) || word === target.participleOf(base);
  }

  /**
   * The wordings that the decoder chooses among. Where the source is inflected, they have a form that translates an
   * inflected word, if the corpus shows one. Otherwise they have the forms that translate the same word as the term's own.
   */
  wordingsOf(term: Sides<readonly string[]>, isInflected: boolean): string[][] {
    let wordings = [{ words: [] as string[], followsSource: false }];
    for (const word of term.target) {
      const forms = this.formsOf(word, term.source).filter((form) => isInflected || !form.isInflected);
      wordings = [{ word, isInflected: false }, ...forms]
        .flatMap((form) =>
          wordings.map(({ words, followsSource }) => ({
            words: [...words, form.word],
            followsSource: followsSource || form.isInflected,
          })),
        )
        .slice(0, MOST_WORDINGS);
    }
    const following = wordings.filter(({ followsSource }) => followsSource);
    return (following.length > 0 ? following : wordings).map(({ words }) => words);
  }

  private sureTranslationsOf(word: string): string[] {
    const main = [...this.lexicon.associationsOf(word)].slice(0, MAIN_TRANSLATIONS);
    return main.some(([, strength]) => strength >= SURE_STRENGTH) ? main.map(([translation]) => translation) : [];
  }

  private formsOf(word: string, termSource: readonly string[]): { word: string; isInflected: boolean }[] {
    this.renderings ??= this.listRenderings();
    const alike = this.renderings.get(beginningOf(word)) ?? new Map<string, Rendering>();
    const own = alike.get(word)?.source;
    const bases = own === undefined ? termSource : [own, ...termSource];
    const participle = this.inflections.target.participleOf(word) ?? '';
    return [...alike.values()]
      .filter(({ target }) => endingsOf(word, target))
      .concat(this.renderings.get(beginningOf(participle))?.get(participle) ?? [])
      .sort((first, second) => second.strength - first.strength)
      .flatMap(({ source, target }) => {
        // A form of the same word translates the same word. `Drucker` is no form of `drucken`.
        const isInflected = !bases.includes(source);
        const followsSource = isInflected && bases.some((base) => this.inflections.source.isFormOf(base, source));
        const isRegular = (!isInflected || own === undefined) && this.isTargetForm(word, target);
        return followsSource || isRegular ? { word: target, isInflected } : [];
      });
  }

  private listRenderings(): Map<string, Map<string, Rendering>> {
    const renderings = new Map<string, Map<string, Rendering>>();
    for (const source of this.sourceWords.words()) {
      for (const [target, strength] of this.lexicon.associationsOf(source)) {
        if (strength < LEAST_STRENGTH) break;
        const alike = renderings.get(beginningOf(target)) ?? new Map<string, Rendering>();
        if (strength > (alike.get(target)?.strength ?? 0)) alike.set(target, { source, target, strength });
        renderings.set(beginningOf(target), alike);
      }
    }
    return renderings;
  }
}

/** What is known of the words that carry a text's facts: its names, numbers and negations. */
import { loneTask } from '../core/executor.js';
import { selectRows } from '../core/rows.js';
import {
  evenSample,
  mapSides,
  mapWords,
  otherSide,
  type ParallelCorpus,
  pairCount,
  type Side,
  type Sides,
  selectPairs,
} from '../corpus/corpus.js';
import type { WordLinks } from '../corpus/links.js';
import { CaseRules } from '../text/casing.js';
import { learnNames } from './learn-names.js';
import { learnNegation } from './learn-negation.js';
import { learnNumbers } from './learn-numbers.js';
import { type NameData, Names } from './names.js';
import { type LearntNegation, Negation } from './negation.js';
import { type LearntNumber, NumberWords, scaleWords } from './numbers.js';

export interface MeaningData {
  readonly names: NameData;
  readonly numbers?: Sides<readonly LearntNumber[]>;
  readonly negation?: Sides<LearntNegation>;
}

/** All that a `Meaning` is made from, as plain data. */
export interface MeaningSetup extends MeaningData {
  readonly languages: Sides<string>;
  readonly letters?: Sides<string>;
}

/** Negators and number words are frequent, so this many pairs show them. */
const SAMPLE_PAIRS = 50_000;

/** `corpus` is cased. */
export function learnMeaning(corpus: ParallelCorpus, links: WordLinks, languages: Sides<string>): MeaningData {
  const rules = mapSides(languages, (language) => new CaseRules(language));
  const chosen = evenSample(pairCount(corpus), SAMPLE_PAIRS);
  const sample = mapSides(selectPairs(corpus, chosen), (text, side) =>
    mapWords(text, (word) => rules[side].lower(word)),
  );
  const numbers = mapSides(languages, (language) => new NumberWords(language));
  const sampleLinks = selectRows(links, chosen);
  return {
    names: learnNames(corpus, links, rules.source),
    numbers: mapSides(numbers, (own, side) => [
      ...scaleWords(languages[side]),
      ...learnNumbers(sample, sampleLinks, side, { own, other: numbers[otherSide(side)] }),
    ]),
    negation: learnNegation(sample, sampleLinks, languages),
  };
}

export const meaningTask = loneTask('Learning names, numbers and negation', learnMeaning);

export class Meaning {
  readonly names: Names;
  readonly numbers: Sides<NumberWords>;
  readonly negation: Sides<Negation>;
  readonly rules: Sides<CaseRules>;

  constructor(readonly setup: MeaningSetup) {
    const { languages, names, numbers, negation } = setup;
    this.rules = mapSides(languages, (language) => new CaseRules(language));
    this.names = new Names(names, this.rules.source);
    this.numbers = mapSides(languages, (language, side) => new NumberWords(language, numbers?.[side]));
    this.negation = mapSides(languages, (language, side) => new Negation(language, negation?.[side]));
  }

  /** Whether a negation that is lost or added can be seen. */
  get seesNegation(): boolean {
    return this.negation.source.isKnown && this.negation.target.isKnown;
  }

  /** Whether a number word of this side that has no counterpart is a fault, rather than a gap in what is known. */
  seesNumbers(side: Side): boolean {
    return this.setup.numbers !== undefined || this.numbers[otherSide(side)].isSeeded;
  }
}

/** Tells which lower-cased words negate. */
import { negationSeeds } from './seeds.js';

/** What the corpus showed of one language's negation. */
export interface LearntNegation {
  /** Words and parts of words that always negate. A space stands for the edge of a word, as in `madı `. */
  readonly markers: readonly string[];
  /** Words that were often all that there was to translate a negation. */
  readonly possible: readonly string[];
}

/** A `concord` word negates when no other does. A `possible` one may translate a negation, but need not be one. */
export type NegationRole = 'negator' | 'concord' | 'possible';

export class Negation {
  /** Whether enough is known to say that a text has no negation. */
  readonly isKnown: boolean;
  private readonly roles = new Map<string, NegationRole>();
  private readonly markers: readonly string[];

  constructor(language: string, learnt?: LearntNegation) {
    const seeds = negationSeeds(language);
    this.markers = learnt?.markers ?? [];
    this.isKnown = seeds !== undefined || this.markers.length > 0;
    for (const word of [...(learnt?.possible ?? []), ...(seeds?.possible ?? [])]) this.roles.set(word, 'possible');
    for (const word of seeds?.concord ?? []) this.roles.set(word, 'concord');
    for (const word of seeds?.negators ?? []) this.roles.set(word, 'negator');
  }

  roleOf(word: string): NegationRole | undefined {
    const withEdges = ` ${word} `;
    return this.markers.some((marker) => withEdges.includes(marker)) ? 'negator' : this.roles.get(word);
  }

  /** The positions of the words that negate: each negator, and a concord word that follows none in its clause. */
  negationsIn(words: readonly string[]): number[] {
    let isNegated = false;
    return [...words.keys()].filter((at) => {
      const role = this.roleOf(words[at]);
      const negates = role === 'negator' || (role === 'concord' && !isNegated);
      isNegated = (isNegated || role !== undefined) && !/^[,;:.?!]$/.test(words[at]);
      return negates;
    });
  }

  /** Whether any of the words could translate a negation. */
  mayNegate(words: readonly string[]): boolean {
    return words.some((word) => this.roleOf(word) !== undefined);
  }
}

/** What is known of a pair when it is scored. Shares and means run over its instances. */
export interface PairFacts {
  /** The parts of c(f,e) from word links and from tree links. */
  corpusCount: number;
  treeCount: number;
  /** The places in the corpus where any alignment or tree link yields the pair. */
  places: number;
  /** From 0 to 1; 0 for a pair with no tree link. */
  meanConfidence: number;
  /** Made only so that its source word has a translation. */
  guessed: boolean;
}

/** The optional columns of a phrase table, by name. To add one, add a line. */
export const EXTRA_SCORES = {
  seenOnce: (pair) => Number(pair.places === 1),
  seenTwice: (pair) => Number(pair.places === 2),
  /** The mean share of the alignments that yield the pair, in the places where anything does. */
  agreement: (pair) => Math.min(1, pair.corpusCount / pair.places),
  guessed: (pair) => Number(pair.guessed),
  treebankOnly: (pair) => Number(pair.corpusCount === 0),
  treeShare: (pair) => Math.min(1, pair.treeCount / pair.places),
  linkConfidence: (pair) => pair.meanConfidence,
} satisfies Record<string, (pair: PairFacts) => number>;

export type ExtraScore = keyof typeof EXTRA_SCORES;

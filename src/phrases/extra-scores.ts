/** What is known of a pair when it is scored. Shares and means run over its instances. */
export interface PairFacts {
  sourceLength: number;
  targetLength: number;
  /** c(f,e), and its parts from word links and from tree links. */
  count: number;
  corpusCount: number;
  treeCount: number;
  /** c(f) and c(e). */
  sourceCount: number;
  targetCount: number;
  /** The places in the corpus where any alignment or tree link yields the pair. */
  places: number;
  /** From 0 to 1; 0 for a pair with no tree link. */
  meanConfidence: number;
  sourceConstituentShare: number;
  targetConstituentShare: number;
  /** Made only so that its source word has a translation. */
  guessed: boolean;
}

const isPhrase = (pair: PairFacts): boolean => pair.sourceLength > 1 || pair.targetLength > 1;

/** The optional columns of a phrase table, by name. To add one, add a line. */
export const EXTRA_SCORES = {
  seenOnce: (pair) => Number(pair.places === 1),
  seenTwice: (pair) => Number(pair.places === 2),
  seenThrice: (pair) => Number(pair.places === 3),
  logCount: (pair) => Math.log(pair.count),
  logSourceCount: (pair) => Math.log(pair.sourceCount),
  logTargetCount: (pair) => Math.log(pair.targetCount),
  /** The mean share of the alignments that yield the pair, in the places where anything does. */
  agreement: (pair) => Math.min(1, pair.corpusCount / pair.places),
  guessed: (pair) => Number(pair.guessed),
  corpusOnly: (pair) => Number(pair.treeCount === 0),
  treebankOnly: (pair) => Number(pair.corpusCount === 0),
  treebankPhrase: (pair) => Number(pair.treeCount > 0 && isPhrase(pair)),
  treeShare: (pair) => Math.min(1, pair.treeCount / pair.places),
  linkConfidence: (pair) => pair.meanConfidence,
  sourceConstituent: (pair) => pair.sourceConstituentShare,
  targetConstituent: (pair) => pair.targetConstituentShare,
} satisfies Record<string, (pair: PairFacts) => number>;

export type ExtraScore = keyof typeof EXTRA_SCORES;

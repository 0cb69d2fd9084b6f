export const ALIGNMENT_METHODS = ['agreement', 'classical'] as const;
export type AlignmentMethod = (typeof ALIGNMENT_METHODS)[number];

/** What sets one method apart from the other. Weights are pseudo-counts. */
export interface AlignerSettings {
  /**
   * Both directions count the product of their posteriors (Liang, Taskar and Klein 2006), and are rescored by each other before
   * they link. Otherwise each learns alone, and links by its Viterbi path.
   */
  readonly agreement: boolean;
  readonly model1Rounds: number;
  readonly hmmRounds: number;
  /** Model 1 weighs a link by 1 / (1 + slope × its distance from the diagonal, from 0 to 1). */
  readonly diagonalSlope: number;
  /** Prior probability that a word has no partner. */
  readonly nullProbability: number;
  /** Of the back-off from a word to its stem, or straight to unigrams if `stems` is off. */
  readonly backOffWeight: number;
  readonly stems: boolean;
  /** Of a pair of words that are spelt the same. */
  readonly spellingWeight: number;
  /** A count c becomes c² / (c + discount), so that a rare word's own guess is weak evidence for itself. */
  readonly discount: number;
  /** A link adds no count if both directions would add less than this. */
  readonly leastCount: { readonly model1: number; readonly hmm: number };
}

export const SETTINGS: Readonly<Record<AlignmentMethod, AlignerSettings>> = {
  agreement: {
    agreement: true,
    model1Rounds: 2,
    hmmRounds: 3,
    diagonalSlope: 2,
    nullProbability: 0.1,
    backOffWeight: 20,
    stems: true,
    spellingWeight: 4,
    discount: 0.5,
    leastCount: { model1: 0.02, hmm: 0.01 },
  },
  classical: {
    agreement: false,
    model1Rounds: 4,
    hmmRounds: 4,
    diagonalSlope: 0,
    nullProbability: 0.13,
    backOffWeight: 10,
    stems: false,
    spellingWeight: 0,
    discount: 0,
    leastCount: { model1: 0.01, hmm: 0.01 },
  },
};

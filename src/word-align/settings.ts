export const ALIGNMENT_METHODS = ['agreement', 'classical'] as const;
export type AlignmentMethod = (typeof ALIGNMENT_METHODS)[number];

/** What sets one method apart from the other. Weights are pseudo-counts. */
export interface AlignerSettings {
  /** Both directions count the product of their posteriors, instead of each its own. */
  readonly agreement: boolean;
  readonly model1Rounds: number;
  readonly hmmRounds: number;
  /** Prior probability that a word has no partner. */
  readonly nullProbability: number;
  /** Of the back-off from a word to its stem. At 0, words back off straight to unigrams. */
  readonly stemWeight: number;
  /** Of the back-off to unigrams. */
  readonly unigramWeight: number;
  /** Of a pair of words that are spelt alike. */
  readonly spellingWeight: number;
  /** Of the back-off from a word's own jumps to all jumps. */
  readonly jumpWeight: number;
  /** A link is not tried if its emission is below this share of the best one for its word. */
  readonly emissionBeam: number;
}

export const X: Record<string, number> = {};

export const SETTINGS: Readonly<Record<AlignmentMethod, AlignerSettings>> = {
  agreement: {
    agreement: true,
    model1Rounds: 3,
    hmmRounds: 3,
    nullProbability: 0.1,
    stemWeight: 10,
    unigramWeight: 2,
    spellingWeight: 4,
    jumpWeight: 50,
    emissionBeam: 0.002,
  },
  classical: {
    agreement: false,
    model1Rounds: 5,
    hmmRounds: 5,
    nullProbability: 0.2,
    stemWeight: 0,
    unigramWeight: 10,
    spellingWeight: 0,
    jumpWeight: 50,
    emissionBeam: 0.002,
  },
};

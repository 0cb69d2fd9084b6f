/** Facts about a pair of phrases alone. */
export const LOCAL_FEATURES = [
  'bias',
  /** log of the share of the word links touching either phrase that join the two. */
  'linkShare',
  /** log(1 + the links that leave one phrase for outside the other). */
  'linksLeaving',
  /** The share of the two phrases' content that the links between them cover. */
  'coverage',
  /** The difference of the phrases' lengths in characters, in standard deviations, allowing for the languages. */
  'lengthGap',
  /** The distance between their midpoints, as shares of the sentences. */
  'positionGap',
  /** How many of them are a single word. */
  'singleWords',
  /** Both cover their whole sentence. */
  'wholeSentences',
  'sameLabel',
  /** How much more often than by chance the two labels are linked in this corpus; a log ratio. */
  'labelAffinity',
  /** The probability that their first words are linked, and that their last words are. */
  'firstWords',
  'lastWords',
] as const;

/** Facts about the pairs around it, from their local scores. */
export const CONTEXT_FEATURES = [
  /** log(1 + the claims of the other pairs that want its source phrase), plus the same for its target phrase. */
  'rivals',
  /** The probability of the other pairs that could not stand beside this one. */
  'conflicts',
  /** The probability that the two parents are linked. */
  'parents',
  /** The share of the phrases' child phrases that are linked with each other. */
  'children',
] as const;

export const FEATURES = [...LOCAL_FEATURES, ...CONTEXT_FEATURES] as const;
export type Feature = (typeof FEATURES)[number];

/** A logistic model of whether two phrases are linked. */
export interface LinkScorer {
  /** A missing weight is 0. */
  readonly weights: Readonly<Partial<Record<Feature, number>>>;
  /** Added to the log odds of phrases with these labels. */
  readonly labelPairs: readonly (readonly [source: string, target: string, weight: number])[];
}

/**
 * Nothing here is trained, and no label is named. A weight of 1 takes a fact at face value: a probability or a share
 * multiplies the odds, and rivals divide them as in a softmax. Facts that overlap with others count half.
 * The bias makes confidence match precision.
 */
export const DEFAULT_SCORER: LinkScorer = {
  weights: {
    bias: -0.5,
    linkShare: 1,
    linksLeaving: -1,
    coverage: 1,
    lengthGap: -0.5,
    positionGap: -1,
    wholeSentences: 1,
    labelAffinity: 0.5,
    firstWords: 1,
    rivals: -1,
    conflicts: -0.5,
    parents: 1,
    children: 1,
  },
  labelPairs: [],
};
